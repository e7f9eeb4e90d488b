// Interpreter: finding what a call runs, and following or skipping it.

#include "analysis/models/calls.h"
#include "analysis/interpreter/arithmetic.h"
#include "analysis/interpreter/interpreter.h"
#include "analysis/models/standard_types.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutidy::analysis {

using contracts::Space;
using ir::CallKind;
using ir::TypeKind;

namespace {

bool reachesCudaMemory(const State &state, const Value &value) {
  bool found = false;
  state.visitReachable(value, [&](ObjectId id, const Object &object) {
    // What is known only from its field, the callee knows as well.
    found |= object.isResource() || (id == value.object && object.isSizedInDoubt()) ||
             (object.space != Space::Unknown && !contracts::isPageable(object.space) &&
              (!object.loadedFrom || id == value.object));
  });
  return found;
}

bool isReferenced(const State &state, ObjectId wanted, ObjectId except) {
  return state.returned.object == wanted || llvm::any_of(state.objects(), [&](const auto &entry) {
           return entry.first != except &&
                  llvm::any_of(entry.second->contents.cells(),
                               [&](const Cell &cell) { return cell.value.object == wanted; });
         });
}

/// Code that is not followed may give the caller's objects new memory, by a way that is not seen.
void doubtReleases(State &state) {
  for (const auto &[id, object] : State::Objects(state.objects()))
    if (object->released && object->kind == Object::Kind::Unknown)
      state.edit(id).released = false;
}

/// A callee's decision says no more once its other side has ended or been joined. The rest become
/// the caller's, since only it can still act on them.
void inheritDecisions(States &states, const Frame &callee) {
  llvm::SmallVector<Decision> all;
  for (const State &state : states)
    llvm::copy_if(state.decisions, std::back_inserter(all),
                  [&](const Decision &decision) { return decision.step >= callee.start; });
  for (State &state : states) {
    llvm::erase_if(state.decisions, [&](const Decision &own) {
      return own.step >= callee.start &&
             llvm::none_of(all, [&](const Decision &other) { return other.opposes(own); });
    });
    for (Decision &decision : state.decisions)
      if (decision.step >= callee.start)
        decision.frameStart = callee.depth > 1 ? callee.caller->start : 0;
  }
}

} // namespace

void Interpreter::executeCall(States &states) {
  const ir::Instruction &current = instruction();
  const ir::Call &call = active_->routine->function->calls[current.number];
  for (State &state : states)
    state.registers.resize(active_->firstRegister + current.result);
  if (call.kind == CallKind::Launch)
    launchKernel(*this, states, call, active_->routine->callees[current.number].body);
  else if (call.kind == CallKind::Virtual)
    callVirtual(states, call);
  else if (call.kind == CallKind::Indirect)
    callValue(states, call.target, nullptr, call);
  else
    this->call(states, call, active_->routine->callees[current.number]);

  for (State &state : states) {
    const Value result = std::exchange(state.returned, {});
    if (result.object == 0)
      world_.symbols().name(result.number, current.text, false);
    state.registers.resize(active_->firstRegister + current.result);
    set(state, current.result, result);
  }
  // An allocation may have overwritten the only pointer to an earlier one.
  if (const contracts::Contract *contract = active_->routine->callees[current.number].contract;
      contract != nullptr && contract->cuda &&
      (contract->find(contracts::Verb::Allocate) != nullptr ||
       contract->find(contracts::Verb::Create) != nullptr))
    collectGarbage(states, false);
}

void Interpreter::call(States &states, const ir::Call &call, const Callee &callee) {
  if (states.empty())
    return;
  if (callee.contract != nullptr) {
    callByContract(*this, states, call, *callee.contract);
  } else if (callee.body != nullptr && shouldFollow(states, call, *callee.body) &&
             hasRoomToNest()) {
    enter(states, call, *callee.body);
  } else if (call.kind != CallKind::Library || !callStandardType(*this, states, call)) {
    for (State &state : states)
      skipCall(state, call, callee.body);
  }
  endStep(states);
}

bool Interpreter::hasRoomToNest() {
  const bool hasRoom = active_->frame == nullptr || active_->frame->depth < deepestCall;
  nestedTooDeep_ |= !hasRoom;
  return hasRoom;
}

void Interpreter::callVirtual(States &states, const ir::Call &call) {
  const auto target = [&](State &state) {
    if (device_ != nullptr)
      device_->callVirtual(state, get(state, call.arguments.front().value));
    const Object *table =
        state.find(state.load(get(state, call.arguments.front().value), pointerSize).object);
    return program_.dispatch(call.callee, table != nullptr ? table->dynamicType : nullptr, unit());
  };
  forEachGroup(states, target,
               [&](const Routine *body, States &group) { this->call(group, call, {body}); });
}

void Interpreter::callValue(States &states, ir::Register callable, const ir::Type *functor,
                            ir::Call call) {
  call.kind = CallKind::Indirect;
  if (functor != nullptr && functor->kind == TypeKind::Record) {
    call.arguments.insert(call.arguments.begin(), {.value = callable});
    this->call(states, call, {program_.routine(functor->callOperator, unit())});
    return;
  }
  const auto target = [&](const State &state) { return get(state, callable).object; };
  forEachGroup(states, target, [&](ObjectId id, States &group) {
    const Object *function = group.front().find(id);
    const Callee callee = function != nullptr ? function->callee : Callee();
    ir::Call adapted = call;
    // A lambda that was converted to a function pointer still has a `this`.
    if (callee.body != nullptr && callee.body->function->role == ir::Role::Lambda)
      adapted.arguments.insert(adapted.arguments.begin(), ir::Argument());
    this->call(group, adapted, callee);
  });
}

void Interpreter::destroy(States &states, ir::Register address, const ir::Type *type,
                          bool dynamic) {
  // A temporary in the other arm of a `?:` was never made, and null is never destroyed.
  const auto exists = [&](const State &state) {
    return state.find(get(state, address).object) != nullptr;
  };
  forEachGroup(states, exists, [&](bool alive, States &group) {
    if (!alive)
      return;
    if (type->kind != TypeKind::Record) {
      destroyStandardType(*this, group, address, type);
    } else if (type->destructor) {
      const ir::Call call{.callee = type->destructor, .arguments = {{.value = address}}};
      if (dynamic)
        callVirtual(group, call);
      else if (const Routine *body = program_.routine(type->destructor, unit()))
        this->call(group, call, {body});
    }
  });
  for (State &state : states)
    state.returned = {};
}

/// Every function is analysed on its own as well, so a call is followed only for what the caller
/// knows or needs to know.
bool Interpreter::shouldFollow(const States &states, const ir::Call &call,
                               const Routine &callee) const {
  constexpr unsigned deep = 24;
  constexpr std::size_t small = 200;
  constexpr std::size_t medium = 1'500;
  constexpr std::size_t large = 15'000;
  for (const Frame *frame = active_->frame; frame != nullptr; frame = frame->caller)
    if (frame->routine == &callee)
      return false;
  if (active_->frame != nullptr && active_->frame->depth >= deep &&
      !isGivenCudaMemory(states, call, callee))
    return false;
  const ir::Function &function = *callee.function;
  if (device_ != nullptr)
    return callee.weight <= (isOverBudget() ? small : large);
  if (function.target == ir::Target::Device || function.target == ir::Target::Kernel)
    return false;
  const Effects &effects = callee.effects;
  const bool givesNumber = isInteger(type(instruction().type));
  if (callee.weight <= small && (!effects.loops || givesNumber || function.owner))
    return true;
  if (isOverBudget())
    return effects.callsCuda && callee.weight <= medium && steps_ < 2 * budget_;
  if (callee.weight <= medium && (effects.callsCuda || effects.allocates))
    return true;
  if (callee.weight <= large && effects.callsCuda && effects.allocates)
    return true;
  return isGivenCudaMemory(states, call, callee);
}

bool Interpreter::isGivenCudaMemory(const States &states, const ir::Call &call,
                                    const Routine &callee) const {
  return llvm::any_of(states, [&](const State &state) {
    const auto isGiven = [&](const ir::Argument &argument) {
      return reachesCudaMemory(state, get(state, argument.value));
    };
    const auto isShared = [&](const auto &entry) {
      return entry.second->variable != nullptr && entry.second->space == Space::Static &&
             reachesCudaMemory(state, Value::at(entry.first));
    };
    return llvm::any_of(call.arguments, isGiven) ||
           (callee.effects.usesPointerGlobal && llvm::any_of(state.objects(), isShared));
  });
}

void Interpreter::handOver(State &state, const ir::Call &call, const ir::Argument &argument,
                           const Polynomial &unknown) {
  const Value value = get(state, argument.value);
  const Origin *taken = value.originIf(Origin::Kind::AddressOf);
  const bool isLibraryObject =
      &argument == call.arguments.data() && call.owner && call.kind == CallKind::Library;
  const bool isOneElement = argument.byReference ||
                            type(argument.type)->kind != TypeKind::Pointer || isLibraryObject ||
                            (taken != nullptr && taken->instruction->number == 0);
  if (argument.readOnly) {
    state.forget(value, Reach::Pointees, unknown);
  } else {
    if (device_ != nullptr && value.object != 0)
      device_->giveUp();
    distrust(value);
    state.forget(value, isOneElement ? Reach::Element : Reach::Object, unknown);
  }
  // It may call a function that it is given.
  const Object *function = state.find(value.object);
  const Routine *callback = function != nullptr && function->callee.body != nullptr
                                ? function->callee.body
                                : program_.routine(type(argument.ownType)->callOperator, unit());
  if (callback != nullptr)
    forgetGlobals(state, &callback->effects);
}

void Interpreter::skipCall(State &state, const ir::Call &call, const Routine *body) {
  const bool isLibrary = call.kind == CallKind::Library;

  const ir::Type *result = type(instruction().type);
  const bool isCuda = isLibrary && (isStatus(result) || call.name.text().starts_with("thrust::"));
  // What CUDA says of the device is no free choice: programs fit their memory to it.
  const Definition source = isLibrary && !isCuda ? Definition::Input : Definition::Lost;
  const Polynomial unknown = world_.symbols().fresh(source, world_.now(), -3);
  if (isCuda && isStatus(result))
    beginCudaCall(state, call, true);
  if (isCuda || (!isLibrary && (body == nullptr || body->effects.callsCuda)))
    state.streams.finishAll();
  if (!isLibrary)
    doubtReleases(state);
  for (const ir::Argument &argument : call.arguments)
    handOver(state, call, argument, unknown);
  if (!isLibrary)
    forgetGlobals(state, body != nullptr ? &body->effects : nullptr);

  if (call.into != 0)
    state.fill(get(state, call.into), result->size > 0 ? result->size : Polynomial::unknown(),
               Background::unknown(unknown));
  state.returned = isLibrary && isStatus(result) ? status() : unknownValue(result, source);
}

void Interpreter::bind(State &state, const ir::Call &call, Activation &callee) {
  const ir::Function &function = *callee.routine->function;
  llvm::SmallVector<Value> values;
  for (std::uint32_t index = 0; index < function.parameters; ++index) {
    const ir::Local &parameter = function.locals[index];
    const ir::Type *declared = type(parameter.type);
    if (index >= call.arguments.size()) {
      values.push_back(unknownValue(declared, Definition::Lost, index));
      continue;
    }
    // Library code that forwards arguments can pass a reference for a value, or the reverse.
    const ir::Argument &argument = call.arguments[index];
    Value value = get(state, argument.value);
    const ir::Type *referent = program_.elementOf(declared);
    if (argument.byReference && !parameter.isReference) {
      const ir::Type *held = program_.elementOf(type(argument.type));
      value = held->kind == TypeKind::Array ? value : load(state, value, held);
    } else if (!argument.byReference && parameter.isReference &&
               referent->kind <= TypeKind::Pointer && referent->kind != TypeKind::Unknown) {
      const Value spilled = Value::at(world_.createdNow(index), referent);
      state.create(spilled.object);
      state.store(spilled, referent->size, value);
      value = spilled;
    }
    values.push_back(value);
  }
  const Value into = get(state, call.into);

  const llvm::SaveAndRestore inside(active_, &callee);
  state.registers.resize(callee.firstRegister);
  set(state, ir::resultAddress, into);
  for (const auto [index, value] : llvm::enumerate(values)) {
    const ir::Local &parameter = function.locals[index];
    declare(state, index, {});
    if (value.object == 0)
      world_.symbols().name(value.number, parameter.name, true);
    state.store(Value::at(callee.firstLocal + index), type(parameter.type)->size, value);
  }
}

/// Finds CUDA memory that only the callee's copy of an argument points to, and marks the original.
void Interpreter::findStranded(State &state, const ir::Call &call, const Activation &callee) {
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    if (argument.place == 0 || index >= callee.routine->function->parameters)
      continue;
    const ir::Local &parameter = callee.routine->function->locals[index];
    const ObjectId copy = parameter.isReference ? get(state, argument.value).object
                                                : callee.firstLocal + static_cast<ObjectId>(index);
    if (state.find(copy) == nullptr)
      continue;
    for (const Cell &cell : llvm::to_vector(state.find(copy)->contents.cells())) {
      const Object *made = state.find(cell.value.object);
      if (made == nullptr || made->kind != Object::Kind::Allocation ||
          made->birth < callee.frame->start || made->released ||
          contracts::isPageable(made->space) || isReferenced(state, cell.value.object, copy))
        continue;
      const Value original = get(state, argument.place).plus(cell.offset);
      Value stale = state.load(original, cell.size);
      if (!stale.isNull() && !stale.undefined)
        continue;
      stale.origin = world_.keep(
          Origin{.kind = Origin::Kind::Stranded, .site = made->site, .parameter = &parameter});
      state.store(original, cell.size, stale);
    }
  }
}

void Interpreter::enter(States &states, const ir::Call &call, const Routine &callee) {
  endStep(states);
  const ir::Function &function = *callee.function;
  sawBrokenCode_ |= function.broken;
  const Frame *caller = active_->frame;
  const bool isWritten = caller != nullptr && instruction().op == ir::Op::Call &&
                         &call == &caller->routine->function->calls[instruction().number];
  Activation activation{
      .routine = &callee,
      .frame = world_.keep(Frame{&callee, caller, instruction().span, isWritten ? &call : nullptr,
                                 world_.now(), caller != nullptr ? caller->depth + 1 : 0}),
      .firstLocal = world_.reserve(function.locals.size()),
      .instruction = &instruction()};
  for (const State &state : states)
    activation.firstRegister = std::max(activation.firstRegister, state.registers.size());
  for (State &state : states)
    bind(state, call, activation);
  world_.advance();
  {
    const llvm::SaveAndRestore inside(active_, &activation);
    run(std::move(states), 0, function.code.size(), false);
  }
  states = std::move(activation.returned);
  for (State &state : states) {
    state.registers.resize(activation.firstRegister);
    if (callee.effects.callsCuda)
      findStranded(state, call, activation);
    state.remove(activation.firstLocal, function.locals.size());
    llvm::erase_if(state.counters, [&](const Counter &counter) {
      return counter.since >= activation.frame->start;
    });
  }
  if (callee.effects.allocates || callee.effects.callsCuda)
    collectGarbage(states, caller == nullptr);
  merge(states);
  inheritDecisions(states, *activation.frame);
  world_.advance();
}

} // namespace cutidy::analysis
