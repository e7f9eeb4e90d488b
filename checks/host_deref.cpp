#include "checks/frameworks/operators.h"
#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {

namespace {

/// Reports `d[0]` after a call has used `d` as device memory, when its allocation is not visible.
/// Unified memory would suit both, so the program must have none, unless the call was a copy to the
/// host: nobody fetches what they can read in place.
void checkUsedOnDevice(const HostAccess &access, Context &context) {
  const Object &object = *access.object;
  if (object.space != Space::Unknown) {
    context.vouch(context.site().span);
    return;
  }
  if (!object.wasFetched && context.program().mayShareMemory())
    return;
  const std::string name = quoted(context.textOf(access.pointer, access.text), "the pointer");
  restOnUse(context.report(&object, "{0} {1} device memory through {2}",
                           quoted(access.callee, "host code"), access.writes ? "writes" : "reads",
                           name),
            context, name, object);
}

/// Reports `*total` straight after a kernel was given `total`. That is wrong for device memory, and
/// for unified memory until the kernel has finished.
void checkWhileKernelRuns(const analysis::Race &race, Context &context) {
  using Kind = analysis::Race::Kind;
  if (!race.work->byKernel() || race.object->space != Space::Unknown ||
      (race.kind != Kind::Read && race.kind != Kind::Write))
    return;
  const std::string name = quoted(race.text, "the pointer");
  Draft &draft =
      context.report(race.object,
                     "host code {0} {1} straight after a kernel is given it; device memory needs a "
                     "copy, and unified memory a wait",
                     race.kind == Kind::Write ? "writes through" : "reads through", name);
  restOnUse(draft, context, name, *race.object);
  draft.claim = Claim::Omission;
}

/// Reports `lengths.data_ptr<int>()[0]` when a later kernel shows that the tensor is on a GPU.
void checkTensorReadEarlier(const Event &event, Context &context) {
  for (const Operand &operand : cudaOperands(event)) {
    const Object *object = operand.object;
    if (object == nullptr || object->tensor == nullptr || object->usedOnHost == 0 ||
        object->usedOnDevice != 0 || !operand.isUsed || operand.side != contracts::Side::Device ||
        (object->space != Space::Unknown && object->space != Space::Device))
      continue;
    Draft &draft = context.report(object, "host code uses the elements of {0}, which is on a GPU",
                                  nameOfTensor(*object));
    draft.blame({object->use});
    draft.evidence = {analysis::Reason::Use, context.site().span};
  }
}

void checkWrapped(const analysis::TensorMisuse &misuse, Context &context) {
  if (misuse.kind != analysis::TensorMisuse::Kind::WrapsForCpu ||
      !contracts::isDeviceOnly(misuse.memory.space()))
    return;
  const std::string name = nameOf(context, misuse.memory);
  Draft &draft = context.report(misuse.memory.object,
                                "{0} is device memory, but is made into a tensor on the CPU", name);
  noteOrigin(draft.restOn(*misuse.memory.object), context, name, misuse.memory.object);
  draft.suggest(context.site().span, "pass options that name its GPU");
}

/// Whether the access reads a `const` variable with an initialiser. nvcc gives the host's stand-in
/// for it the same value, so a table can serve both sides.
bool readsConstant(const HostAccess &access) {
  const analysis::Variable *variable = access.object->variable;
  return variable != nullptr && variable->global->constant && variable->initializer != nullptr &&
         !access.writes && !access.pointer.isDeviceAddress;
}

/// Whether the routine passes the variable's value to a kernel that assigns to the variable.
bool carriesOver(const analysis::Routine &routine, const analysis::Variable &variable) {
  const ir::Body &body = routine.body();
  const auto isIt = [&](const ir::Argument &argument) {
    return argument.text == variable.global->name;
  };
  const auto setsIt = [&](const ir::Reference &reference) {
    return reference.kind == ir::Reference::Kind::WrittenGlobal &&
           reference.name == variable.global->key;
  };
  return llvm::any_of(body.calls, [&](const ir::Call &call) {
    const analysis::Routine *kernel = routine.callees[call.link].body;
    return call.kind == ir::CallKind::Launch && kernel != nullptr &&
           llvm::any_of(call.arguments, isIt) &&
           llvm::any_of(kernel->function->outline.references, setsIt);
  });
}

/// Whether the code knows that the host has a stand-in of its own for a `__device__` variable, and
/// uses that as an ordinary one. It does if no device code names a pointer, or if a kernel is given
/// the host's value to set the device's.
bool usesOnlyHostsCopy(const HostAccess &access, const Context &context) {
  const analysis::Variable *variable = access.object->variable;
  if (variable == nullptr || access.pointer.isDeviceAddress)
    return false;
  const ir::TypeKind kind = context.type(variable->global->type)->kind;
  const auto users = context.program().usersOf(variable->identity);
  if (kind == ir::TypeKind::Pointer && llvm::all_of(users, [](const analysis::Routine *user) {
        return user->function->target == ir::Target::Host;
      }))
    return true;
  return kind <= ir::TypeKind::Pointer && llvm::any_of(users, [&](const analysis::Routine *user) {
           return carriesOver(*user, *variable);
         });
}

} // namespace

void hostDeref(const Event &event, Context &context) {
  if (const auto *race = std::get_if<analysis::Race>(&event))
    checkWhileKernelRuns(*race, context);
  if (const auto *misuse = std::get_if<analysis::TensorMisuse>(&event))
    checkWrapped(*misuse, context);
  checkTensorReadEarlier(event, context);
  const auto *access = std::get_if<HostAccess>(&event);
  if (access == nullptr || access->object == nullptr)
    return;
  const Object &object = *access->object;
  if (!contracts::isDeviceOnly(object.space)) {
    if (object.usedOnDevice != 0)
      checkUsedOnDevice(*access, context);
    return;
  }
  if (readsConstant(*access) || usesOnlyHostsCopy(*access, context))
    return;
  const std::string name = quoted(context.textOf(access->pointer, access->text), "the pointer");
  const std::string actor = access->callee ? quoted(access->callee) : "host code";
  const char *verb = access->writes ? "writes" : "reads";
  Draft &draft =
      object.space == Space::Symbol && !access->pointer.isDeviceAddress
          ? context.report(&object, "{0} {1} the device variable {2} directly", actor, verb,
                           quoted(object.name))
          : context.report(&object, "{0} {1} device memory through {2}", actor, verb, name);
  noteOrigin(draft.restOn(object), context, name, &object);
  // A `__host__ __device__` lambda that captures device memory is usually run only on the device.
  // Only the analysis of the function that creates it can tell whether the host runs it too.
  const ir::Function &function = *context.site().frame->routine->function;
  draft.isLatent |= function.role == ir::Role::Lambda &&
                    function.target == ir::Target::HostAndDevice &&
                    draft.evidence.isFromOtherCode();
  // A helper may branch on an unknown flag to choose between host and device, which normally
  // suppresses the finding. It does not if the helper has itself used the pointer as device memory.
  draft.since = std::max(draft.since, object.usedOnDevice);

  if (object.tensor != nullptr)
    draft.causes.push_back(
        {operatorOf(context.site()).routine->function->span, {.file = object.tensor->name}});
  // Handing the wrong pointer to a function is one mistake, however often that function uses it.
  const analysis::Frame *receiver = nullptr;
  for (const analysis::Frame *frame = context.site().frame;
       frame != nullptr && frame->depth > 0 && frame->start > object.birth; frame = frame->caller)
    if (receiver == nullptr && !frame->routine->function->library)
      receiver = frame;
  if (receiver != nullptr && object.kind == Object::Kind::Allocation)
    draft.causes.push_back({receiver->call, object.site.span});
}

} // namespace cutidy::checks
