#include "analysis/models/api_call.h"

#include "analysis/interpreter/arithmetic.h"
#include "analysis/models/terms.h"

#include <llvm/ADT/StringSet.h>

namespace cutidy::analysis {

using contracts::Clause;
using contracts::Key;
using contracts::Side;
using contracts::Space;
using contracts::Term;
using contracts::Verb;
using ir::TypeKind;

namespace {

const ir::Type pointerType{.kind = TypeKind::Pointer, .size = pointerSize};

/// The arguments that a `printf` format reads as strings, counted from the one after it.
llvm::SmallVector<std::size_t> stringsIn(llvm::StringRef format) {
  llvm::SmallVector<std::size_t> positions;
  std::size_t next = 0;
  for (format = format.split('%').second; !format.empty(); format = format.split('%').second) {
    const llvm::StringRef options = format.take_while(
        [](char c) { return llvm::StringRef("0123456789.*+- #'$hlLzjt").contains(c); });
    format = format.drop_front(options.size());
    if (options.contains('$'))
      return {};
    next += options.count('*');
    if (format.consume_front("%"))
      continue;
    if (format.starts_with("s"))
      positions.push_back(next);
    ++next;
  }
  return positions;
}

/// One call on one path.
class ApiCall {
public:
  ApiCall(Interpreter &interpreter, State &state, const ir::Call &call,
          const contracts::Contract &contract)
      : interpreter_(interpreter), world_(interpreter.world()), state_(state), call_(call),
        contract_(contract), reader_(interpreter, state, call) {}

  void run() {
    const ir::Type *result = interpreter_.type(interpreter_.instruction().type);
    if (call_.into != 0)
      state_.fill(interpreter_.get(state_, call_.into), result->size,
                  Background::unknown(world_.lost()));
    state_.returned =
        isStatus(result) ? Value::of(0) : interpreter_.unknownValue(result, Definition::Input);
    transfer();
    forgetCaptures();
    for (const Clause &clause : contract_.clauses)
      if (applies(clause))
        apply(clause);
  }

private:
  Meaning value(const Clause &clause, Key key) { return reader_.value(clause.find(key)); }

  bool applies(const Clause &clause) {
    return clause.find(Key::When) == nullptr ||
           state_.facts.truth(state_.truthOf(value(clause, Key::When).value)) == true;
  }

  void apply(const Clause &clause) {
    switch (clause.verb) {
    case Verb::Allocate:
      allocate(clause);
      break;
    case Verb::Release:
      interpreter_.release(state_, value(clause, Key::Subject).value, clause.family);
      break;
    case Verb::Set:
      assign(*clause.find(Key::Subject), value(clause, Key::Value).value);
      break;
    case Verb::Pin:
    case Verb::Unpin:
    case Verb::Probe:
      // Once a program has asked where memory lives, it acts on the answer.
      if (const ObjectId id = value(clause, Key::Subject).value.object; state_.find(id) != nullptr)
        state_.edit(id).space = clause.verb == Verb::Pin ? Space::Pinned : Space::Unknown;
      break;
    case Verb::Format:
      format(clause);
      break;
    case Verb::Launch:
      launch(clause);
      break;
    default:
      break;
    }
  }

  /// The functors and inserters that an algorithm is given change what they refer to.
  void forgetCaptures() {
    for (const ir::Argument &argument : call_.arguments)
      if (!contract_.cuda && interpreter_.type(argument.type)->kind == TypeKind::Record)
        state_.forget(interpreter_.get(state_, argument.value), Reach::Pointees, world_.lost());
  }

  void assign(const Term &target, const Value &assigned) {
    if (target.kind == Term::Kind::Result) {
      state_.returned = assigned;
      return;
    }
    const Meaning place = reader_.place(&target);
    const bool isPointer = assigned.object != 0 || place.type->size == 0;
    interpreter_.accessFromHost(state_, place.value, true, textOf(place), call_.name);
    interpreter_.store(state_, place.value, isPointer ? &pointerType : place.type, assigned);
  }

  static ir::Name textOf(const Meaning &meaning) {
    return meaning.argument != nullptr ? meaning.argument->text : ir::Name();
  }

  void allocate(const Clause &clause) {
    const Term &target = *clause.find(Key::Subject);
    const Meaning bytes = value(clause, Key::Bytes);
    Allocation event{.contract = &contract_,
                     .element = interpreter_.type({}),
                     .bytes = bytes.value,
                     .bytesArgument = bytes.isArgument ? bytes.argument : nullptr,
                     .pitched = clause.find(Key::Pitch) != nullptr};
    const ir::Type *slot = interpreter_.type(interpreter_.instruction().type);
    if (target.kind != Term::Kind::Result) {
      Meaning out = reader_.place(&target);
      event.out = reader_.operand(out);
      slot = event.out->element;
      // A helper that takes `void **` is told nothing of the type, but its caller's `&p` is.
      if (const Origin *taken = out.value.originIf(Origin::Kind::AddressOf))
        slot = taken->type;
    }
    if (const ir::Type *element = world_.program().innermost(world_.program().elementOf(slot));
        slot->kind == TypeKind::Pointer && element->kind != TypeKind::Void)
      event.element = element;
    interpreter_.send(event, state_);

    const ObjectId id = world_.createdNow();
    Object &object = state_.create(id);
    object.kind = Object::Kind::Allocation;
    object.space = clause.space;
    object.family = clause.family;
    object.site = interpreter_.site();
    object.element = event.element->kind != TypeKind::Unknown ? event.element : nullptr;
    object.extent = bytes.value;
    if (clause.zeroed)
      object.contents = Contents(Background::zero());
    else if (clause.space != Space::Heap || contract_.find(Verb::Release) != nullptr)
      object.contents = Contents(Background::unknown(world_.lost(id)));
    for (const Symbol symbol : bytes.value.number.symbols())
      world_.symbols()[symbol].sizesMemory = true;
    if (event.pitched)
      pad(id, clause);
    assign(target, Value::at(id, event.element));
  }

  /// Rows of one width get one pitch, so code may share a pitch among like allocations.
  void pad(ObjectId id, const Clause &clause) {
    const Polynomial rows = value(clause, Key::Rows).value.number;
    Object &object = state_.edit(id);
    object.width = object.extent;
    object.rows = rows;
    object.pitch =
        world_.symbols().derived(Definition::Pitch, object.width.number, 0, Range::atLeast(1)) *
        pitchUnit;
    object.extent = {.number = object.pitch * rows, .measure = Measure::Mixed};
    const Value pitch{.number = object.pitch, .measure = Measure::Pitch};
    state_.facts.assume(object.pitch - object.width.number, Range::atLeast(0));
    if (const Origin *taken =
            reader_.place(clause.find(Key::Pitch)).value.originIf(Origin::Kind::AddressOf))
      object.pitchName = taken->instruction->text;
    world_.symbols().name(pitch.number, object.pitchName, true);
    assign(*clause.find(Key::Pitch), pitch);
  }

  Operand buffer(const Clause &clause) {
    Operand operand = reader_.operand(value(clause, Key::Subject));
    operand.side = clause.side;
    operand.reads = clause.verb != Verb::Write;
    operand.writes = clause.verb != Verb::Read;
    if (clause.find(Key::Offset) != nullptr)
      operand.pointer = operand.pointer.plus(value(clause, Key::Offset).value.number);
    const Meaning bytes = value(clause, Key::Bytes);
    operand.bytes = bytes.value;
    operand.bytesArgument = bytes.isArgument ? bytes.argument : nullptr;
    if (const Value end = value(clause, Key::End).value;
        end.object != 0 && end.object == operand.pointer.object)
      operand.bytes = {.number = end.number - operand.pointer.number, .measure = Measure::Mixed};
    if (clause.find(Key::Pitch) != nullptr) {
      const Meaning pitch = value(clause, Key::Pitch);
      operand.strided = true;
      operand.rows = value(clause, Key::Rows).value.number;
      operand.pitch = pitch.value;
      operand.pitchArgument = pitch.isArgument ? pitch.argument : nullptr;
    }
    return operand;
  }

  void transfer() {
    Transfer event{.contract = &contract_};
    const Clause *copy = contract_.find(Verb::Copy);
    const Clause *fill = contract_.find(Verb::Fill);
    event.isCopy = copy != nullptr;
    event.isFill = fill != nullptr;
    if (copy != nullptr) {
      const Meaning kind = value(*copy, Key::Kind);
      event.kind = contracts::copyKindOf(kind.value.number.constant().value_or(-1));
      event.kindArgument = kind.isArgument ? kind.argument : nullptr;
    }
    for (const Clause &clause : contract_.clauses) {
      if ((clause.verb != Verb::Read && clause.verb != Verb::Write &&
           clause.verb != Verb::Update) ||
          !applies(clause))
        continue;
      Operand &operand = event.operands.emplace_back(buffer(clause));
      if (operand.side == Side::Any && event.kind)
        operand.side = operand.writes ? destinationSide(*event.kind) : sourceSide(*event.kind);
    }
    if (event.operands.empty())
      return;
    // Reading a term can add objects, which moves none but may replace one.
    for (Operand &operand : event.operands) {
      operand.object = state_.find(operand.pointer.object);
      if (operand.side == Side::Cpu && operand.bytes.number != 0)
        interpreter_.accessFromHost(
            state_, operand.pointer, operand.writes,
            operand.argument != nullptr ? operand.argument->text : ir::Name(), call_.name);
    }
    interpreter_.send(event, state_);
    const bool fillsWithZero = fill != nullptr && value(*fill, Key::Subject).value.number == 0;
    for (const Operand &operand : event.operands)
      if (operand.writes && state_.find(operand.pointer.object) != nullptr)
        write(operand, event.opposite(operand), fillsWithZero);
  }

  void write(const Operand &target, const Operand *source, bool fillsWithZero) {
    const bool onDevice = contracts::isDeviceOnly(state_.spaceOf(target.pointer));
    const Polynomial bytes = target.strided ? Polynomial::unknown() : target.bytes.number;
    const Polynomial unknown = world_.symbols().fresh(
        contract_.cuda ? Definition::Lost : Definition::Input, world_.now(), -3);
    if (!fillsWithZero)
      interpreter_.distrust(target.pointer);
    // Only the pointers in device memory are worth keeping, and plain numbers hold none.
    if (source != nullptr && !(source->element->scalar && (onDevice || contract_.cuda)))
      state_.copy(target.pointer, source->pointer, bytes);
    else if (!bytes.isKnown() && target.pointer.field)
      state_.forget(target.pointer, Reach::Object, unknown);
    else
      state_.fill(target.pointer, bytes,
                  fillsWithZero && !contract_.cuda ? Background::zero()
                                                   : Background::unknown(unknown));
    const bool isWhole =
        target.pointer.number == 0 && bytes == state_.find(target.pointer.object)->extent.number;
    state_.edit(target.pointer.object).holds =
        source != nullptr && isWhole ? source->element : nullptr;
  }

  void format(const Clause &clause) {
    const Term &subject = *clause.find(Key::Subject);
    const Object *literal = state_.find(reader_.value(&subject).value.object);
    if (literal == nullptr || literal->kind != Object::Kind::Literal)
      return;
    for (const std::size_t position : stringsIn(literal->name.text())) {
      const Meaning string = reader_.argument(subject.number + 1 + position);
      interpreter_.accessFromHost(state_, string.value, false, textOf(string), call_.name);
    }
  }

  /// Reads the arguments out of the array of their addresses.
  void launch(const Clause &clause) {
    const Object *function = state_.find(value(clause, Key::Subject).value.object);
    const Routine *kernel = function != nullptr ? function->callee.body : nullptr;
    const Value addresses = value(clause, Key::Arguments).value;
    if (kernel == nullptr) {
      state_.visitReachable(addresses,
                            [&](ObjectId id, const Object &) { reached_.push_back(id); });
      for (const ObjectId id : reached_)
        if (!contracts::isPageable(state_.find(id)->space))
          state_.forget(Value::at(id), Reach::Object, world_.lost());
      return;
    }
    std::vector<ir::Argument> arguments;
    ir::Register next = interpreter_.instruction().result;
    for (const ir::Local &parameter :
         llvm::ArrayRef(kernel->function->locals).take_front(kernel->function->parameters)) {
      const Value address = state_.loadPointer(addresses.plus(pointerSize * std::ssize(arguments)));
      const ir::Type *declared = interpreter_.type(parameter.type);
      interpreter_.set(state_, ++next,
                       parameter.isReference ? address : state_.load(address, declared->size));
      arguments.push_back({.value = next,
                           .type = parameter.isReference ? declared->element : parameter.type,
                           .ownType = address.view != nullptr ? address.view->key : ir::Name(),
                           .text = parameter.name});
    }
    launchWith(interpreter_, state_, kernel, kernel->function->name, arguments);
  }

  Interpreter &interpreter_;
  World &world_;
  State &state_;
  const ir::Call &call_;
  const contracts::Contract &contract_;
  TermReader reader_;
  llvm::SmallVector<ObjectId> reached_;
};

} // namespace

bool isStatus(const ir::Type *type) {
  static const llvm::StringSet<> statuses = {
      "cudaError",    "cudaError_enum", "cublasStatus_t",   "cufftResult_t",
      "curandStatus", "NppStatus",      "cusolverStatus_t", "cusparseStatus_t",
      "ncclResult_t", "cudnnStatus_t",  "CUDPPResult",      "nvrtcResult"};
  return isInteger(type) && statuses.contains(type->key.text());
}

void callByContract(Interpreter &interpreter, States &states, const ir::Call &call,
                    const contracts::Contract &contract) {
  for (State &state : states)
    ApiCall(interpreter, state, call, contract).run();
}

} // namespace cutidy::analysis
