#include "checks/support/definitions.h"

#include "analysis/ir/counts.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

using Code = llvm::ArrayRef<ir::Instruction>;

/// The local whose address a register holds at the end of `code`, or null.
const ir::Local *localIn(const ir::Function &function, Code code, ir::Register address) {
  for (const ir::Instruction &instruction : llvm::reverse(code))
    if (instruction.result == address)
      return instruction.op == ir::Op::Local ? &function.body().locals[instruction.number]
                                             : nullptr;
  return nullptr;
}

Code codeBefore(const Site &call) {
  return Code(call.frame->routine->body().code).take_until([&](const ir::Instruction &instruction) {
    return instruction.op == ir::Op::Call && instruction.span == call.span;
  });
}

/// The only store to a local variable, if its address is used for nothing else.
const ir::Instruction *soleStoreTo(const ir::Function &function, const ir::Local &variable) {
  const Code code = function.body().code;
  const ir::Instruction *sole = nullptr;
  for (const auto [position, user] : llvm::enumerate(code)) {
    if ((user.op != ir::Op::Store && user.op != ir::Op::AddressOf) ||
        localIn(function, code.take_front(position), user.a) != &variable)
      continue;
    if (sole != nullptr || user.op == ir::Op::AddressOf)
      return nullptr;
    sole = &user;
  }
  return sole;
}

/// Whether the function multiplies the number by a `sizeof` or indexes elements by it, or passes it
/// to a function or a kernel that does.
bool usesAsCount(const analysis::Program &program, const analysis::Routine &routine,
                 const ir::Instruction &source, int callsDeep = 3) {
  program.enter(routine);
  const ir::Body &body = routine.body();
  const auto isSame = [&](const ir::Instruction *other) {
    return other != nullptr && ir::isSameSource(body, source, *other);
  };
  if (llvm::any_of(ir::countsIn(body), isSame) || llvm::any_of(ir::indicesIn(body), isSame))
    return true;
  for (const auto [position, instruction] : llvm::enumerate(body.code)) {
    if (instruction.op != ir::Op::Call || callsDeep == 0)
      continue;
    const ir::Call &call = body.calls[instruction.number];
    const analysis::Routine *callee = routine.callees[call.link].body;
    if (callee == nullptr || callee->function->library)
      continue;
    for (const auto [index, argument] :
         llvm::enumerate(call.passedOn().take_front(callee->function->parameters)))
      if (llvm::any_of(ir::partsOf(body, position, argument.value), isSame) &&
          usesAsCount(program, *callee,
                      {.op = ir::Op::Local, .number = static_cast<std::int64_t>(index)},
                      callsDeep - 1))
        return true;
  }
  return false;
}

/// Takes a size apart, through the variables and parameters that only pass a number on.
class CountFinder {
public:
  CountFinder(const analysis::Program &program, std::int64_t unit)
      : program_(program), unit_(unit) {}

  bool run(const Site &call, ir::Register size) && {
    return areCounts(*call.frame, codeBefore(call).size(), size) && hasCount_ && literals_ != 0;
  }

private:
  bool areCounts(const analysis::Frame &frame, std::size_t position, ir::Register number) {
    return stepsLeft_-- > 0 && llvm::all_of(ir::partsOf(frame.routine->body(), position, number),
                                            [&](const ir::Instruction *part) {
                                              return part != nullptr && isCount(frame, *part);
                                            });
  }

  bool isCount(const analysis::Frame &frame, const ir::Instruction &part) {
    if (part.op == ir::Op::Constant || part.op == ir::Op::SizeOf) {
      literals_ = literals_ * (part.number % unit_) % unit_;
      return part.op == ir::Op::Constant || part.number == 1;
    }
    const ir::Function &function = *frame.routine->function;
    const ir::Body &body = function.body();
    if (llvm::any_of(ir::byteCountsIn(body), [&](const ir::Instruction *bytes) {
          return ir::isSameSource(body, part, *bytes);
        }))
      return false;
    // One member can be bytes in one object and elements in another, so its use as an index, which
    // is the weaker sign, does not count.
    if (const ir::Name name = ir::sharedNameOf(body, part);
        name ? program_.isCount(name) : usesAsCount(program_, *frame.routine, part))
      return hasCount_ = true;
    if (part.op != ir::Op::Local)
      return false;
    const ir::Instruction *store = soleStoreTo(function, body.locals[part.number]);
    if (std::cmp_greater_equal(part.number, function.parameters))
      return store != nullptr && areCounts(frame, store - body.code.data(), store->b);
    if (store != nullptr || frame.written == nullptr || frame.caller == nullptr ||
        std::cmp_greater_equal(part.number, frame.written->arguments.size()))
      return false;
    const std::size_t call = codeBefore({frame.call, frame.caller}).size();
    return call < frame.caller->routine->body().code.size() &&
           areCounts(*frame.caller, call, frame.written->arguments[part.number].value);
  }

  const analysis::Program &program_;
  std::int64_t unit_;
  std::int64_t literals_ = 1; ///< Their product, modulo `unit_`.
  int stepsLeft_ = 12;
  bool hasCount_ = false;
};

} // namespace

bool isCountElsewhere(const Context &context, const ir::Argument &size, const ir::Type *element) {
  return element->size > 1 && element->kind != ir::TypeKind::Unsigned &&
         CountFinder(context.program(), element->size).run(context.site(), size.value);
}

bool isCountOf(const Context &context, const Transfer &transfer, const Operand &operand) {
  const auto takesBytes = [](const Operand &each) {
    return each.strided || each.element->size == 1 ||
           each.element->kind == ir::TypeKind::Unsigned ||
           (each.object != nullptr && each.object->extent.number == each.bytes.number);
  };
  return operand.bytesArgument != nullptr && llvm::none_of(transfer.operands, takesBytes) &&
         isCountElsewhere(context, *operand.bytesArgument, operand.element);
}

const ir::Local *parameterHolding(const Site &call, const ir::Argument &pointer) {
  const ir::Function &function = *call.frame->routine->function;
  const ir::Body &body = function.body();
  std::size_t position = codeBefore(call).size();
  bool isInMember = false;
  for (ir::Register wanted = pointer.value; wanted > ir::resultAddress && position-- > 0;) {
    const ir::Instruction &step = body.code[position];
    if (step.result != wanted)
      continue;
    if (step.op != ir::Op::Local) {
      if (!llvm::is_contained({ir::Op::Convert, ir::Op::Index, ir::Op::Load, ir::Op::Member},
                              step.op))
        return nullptr;
      isInMember |= step.op == ir::Op::Member;
      wanted = step.a;
      continue;
    }
    const ir::Local &variable = body.locals[step.number];
    if (std::cmp_less(step.number, function.parameters))
      return isInMember ? &variable : nullptr;
    const ir::Instruction *store = soleStoreTo(function, variable);
    if (store == nullptr || store >= &step)
      return nullptr;
    position = store - body.code.data();
    wanted = store->b;
  }
  return nullptr;
}

void noteSizeVariable(Draft &draft, const Site &site, const ir::Argument *size) {
  if (site.frame == nullptr || size == nullptr || size->form != ir::Form::Named)
    return;
  const ir::Function &function = *site.frame->routine->function;
  Code code = codeBefore(site);
  const ir::Instruction *source = ir::sourceOfNumber(function.body(), code.size(), size->value);
  if (source == nullptr || source->op != ir::Op::Local)
    return;
  const ir::Local *variable = &function.body().locals[source->number];
  for (; !code.empty(); code = code.drop_back()) {
    const ir::Instruction &store = code.back();
    const ir::Local *local = store.op == ir::Op::Store ? localIn(function, code, store.a) : nullptr;
    if (local != variable)
      continue;
    // The store for an initialiser has no span, so the variable's declaration stands in.
    const ir::Span &span = store.span.file ? store.span : local->span;
    draft.note(span, quoted(local->name) + " is set here").causes.push_back({span});
    return;
  }
}

} // namespace cutidy::checks
