#include "analysis/models/terms.h"

#include "analysis/machine/arithmetic.h"
#include "analysis/models/tensors/options.h"
#include "analysis/models/text.h"
#include "contracts/data_types.h"

namespace cutidy::analysis {

using contracts::Term;
using ir::TypeKind;

namespace {

const ir::Type sizeType{.kind = TypeKind::Signed, .size = pointerSize};

const ir::Type sizesType{
    .kind = TypeKind::Pointer, .size = pointerSize, .element = ir::Name("long")};

ir::Op operationOf(Term::Kind kind) {
  switch (kind) {
  case Term::Kind::Add:
    return ir::Op::Add;
  case Term::Kind::Subtract:
    return ir::Op::Subtract;
  case Term::Kind::Multiply:
    return ir::Op::Multiply;
  default:
    return ir::Op::Divide;
  }
}

} // namespace

Meaning TermReader::argument(std::size_t position) {
  position += first_;
  if (position >= call_.arguments.size())
    return {.type = program_.type({})};
  const ir::Argument &passed = call_.arguments[position];
  Meaning result{machine_.get(state_, passed.value), program_.type(passed.type), false, &passed,
                 true};
  if (const ir::Type *own = passed.byReference ? program_.elementOf(result.type) : result.type;
      own->kind == TypeKind::Iterator ||
      (own->kind == TypeKind::DevicePointer && !call_.name.text().starts_with("std::"))) {
    result.value = state_.loadPointer(result.value);
    result.value.view = program_.elementOf(own);
    result.type = own;
  } else if (passed.byReference && own->kind == TypeKind::Pointer && passed.readOnly &&
             call_.name.text().starts_with("thrust::")) {
    result.value = state_.loadPointer(result.value);
    result.type = own;
  }
  return result;
}

Meaning TermReader::member(const Meaning &record, llvm::StringRef name) {
  if (const std::optional<Value> property = tensorProperty(machine_, state_, record, name))
    return {*property, property->object != 0 ? &sizesType : &sizeType, false, record.argument};
  const ir::Type *type =
      record.type->kind == TypeKind::Pointer ? program_.elementOf(record.type) : record.type;
  for (const ir::Field &field : type->fields) {
    if (field.name.text() != name || record.value.object == 0)
      continue;
    const ir::Type *own = program_.type(field.type);
    return {
        {.number = record.value.number + field.offset, .object = record.value.object, .view = own},
        own,
        true,
        record.argument};
  }
  if (type->fields.empty() && type->bases.size() == 1)
    return member({record.value, program_.type(type->bases.front()), false, record.argument}, name);
  // A handle has no fields, and neither has a library's class as far as the IR says. Their
  // properties are stored at offsets hashed from their names.
  const Object *handle = state_.find(record.value.object);
  const bool isOpaqueLocal = type->kind == TypeKind::Record && type->fields.empty() &&
                             type->size > 0 && handle != nullptr &&
                             handle->kind == Object::Kind::Local;
  if (!isOpaqueLocal && (handle == nullptr || handle->kind != Object::Kind::Handle))
    return {.type = program_.type({})};
  const Value place = propertyOf(record.value, name).plus(isOpaqueLocal ? record.value.number : 0);
  return {place, &sizeType, true, record.argument};
}

/// The place of `*this`. It is the object's first word, as in the built-in models, and counts as a
/// member of the class, so that what it holds is inferred like any other.
Meaning TermReader::ownedBy(const Meaning &object) {
  Value place = object.value;
  place.view = object.type;
  // Objects of a framework's class have nothing in common with each other.
  const bool isOwn = !contracts::isFrameworkName(object.type->key.text());
  place.owner = isOwn ? ownerAt(place) : ir::Name();
  place.field = isOwn ? ir::Name(object.type->key.str() + ".memory") : ir::Name();
  place.view = &rawPointer;
  place.origin = nullptr;
  return {place, &rawPointer, true};
}

Meaning TermReader::arithmetic(const Term &term) {
  const Meaning left = value(&term.operands.front());
  if (term.kind == Term::Kind::Choose) {
    const std::optional<bool> truth = state_.facts.truth(state_.truthOf(left.value));
    return value(truth ? &term.operands[*truth ? 1 : 2] : nullptr);
  }
  const Meaning right = value(&term.operands.back());
  if (term.kind == Term::Kind::Equal)
    return {compare(state_, ir::Op::Equal, left.value, right.value, &sizeType), &sizeType};
  if (left.value.object != 0 && term.kind == Term::Kind::Add) {
    Meaning moved = left;
    moved.value =
        left.value.plus(right.value.number.isKnown() ? right.value.number
                                                     : state_.world().lost(Reason::Arithmetic));
    return moved;
  }
  if (!left.value.number.isKnown() || !right.value.number.isKnown())
    return {.type = &sizeType};
  const ir::Op op = operationOf(term.kind);
  Value result = calculate(state_, op, left.value, right.value, &sizeType);
  // A contract that multiplies a count by a constant, as in `n * 4`, has converted it to bytes.
  if (op == ir::Op::Multiply && term.operands.back().kind == Term::Kind::Number)
    result = {.number = result.number, .measure = Measure::Mixed};
  result.wrapped = left.value.wrapped != nullptr ? left.value.wrapped : right.value.wrapped;
  return {result, &sizeType};
}

Meaning TermReader::typeSize(const Term &term) {
  const Meaning code = value(&term.operands.front());
  std::optional<std::int64_t> size;
  if (const std::optional<std::int64_t> number = code.value.number.constant();
      number && code.value.object == 0)
    size = contracts::sizeOfType(term.name, *number);
  if (const Object *variable = state_.find(code.value.object))
    size = contracts::sizeOfMpiType(variable->name.text());
  return {{.number = size ? *size : Polynomial::unknown(), .measure = Measure::Mixed}, &sizeType};
}

/// A policy that `on` has made holds nothing but its stream. One without a stream is an empty
/// class.
Meaning TermReader::policyStream() {
  if (contracts::isFrameworkName(call_.name.text())) {
    World &world = state_.world();
    const Polynomial stream =
        world.symbols().fresh(Definition::Input, 0, -1, {}, {Reason::Input, {}, call_.name});
    return {Value::at(world.target(stream, {})), &rawPointer};
  }
  if (!call_.hasPolicy)
    return {Value::of(0), &sizeType};
  const ir::Argument &policy = call_.arguments.front();
  const llvm::StringRef type = program_.type(policy.ownType)->spelling.text();
  if (type.ends_with("::par_t") || type.ends_with("::par_nosync_t"))
    return {Value::of(0), &sizeType};
  if (!type.ends_with("::execute_on_stream") && !type.ends_with("::execute_on_stream_nosync"))
    return {.type = program_.type({})};
  return {state_.loadPointer(machine_.get(state_, policy.value)), &sizeType};
}

Meaning TermReader::place(const Term *term) {
  switch (term != nullptr ? term->kind : Term::Kind::Unknown) {
  case Term::Kind::Unknown:
    return {.type = program_.type({})};
  case Term::Kind::Number:
    return {Value::of(term->number), &sizeType};
  case Term::Kind::Parameter:
    return argument(term->number);
  case Term::Kind::Result:
    return {machine_.get(state_, call_.into), program_.type(machine_.instruction().type)};
  case Term::Kind::This:
    if (!call_.owner || call_.arguments.empty())
      return {.type = program_.type({})};
    return {machine_.get(state_, call_.arguments.front().value), program_.type(call_.owner)};
  case Term::Kind::Policy:
    return policyStream();
  case Term::Kind::TypeSize:
    return typeSize(*term);
  case Term::Kind::Text:
    return {Value::of(textAt(state_, value(&term->operands.front()).value)), &sizeType};
  case Term::Kind::Member: {
    const Meaning record = place(&term->operands.front());
    return member(record.type->kind != TypeKind::Record ? value(&term->operands.front()) : record,
                  term->name);
  }
  case Term::Kind::Pointee: {
    Meaning pointer = value(&term->operands.front());
    if (term->operands.front().kind == Term::Kind::This)
      return ownedBy(pointer);
    pointer.type = program_.elementOf(pointer.type);
    pointer.value = pointer.value.plus(term->number * pointer.type->size);
    pointer.isPlace = true;
    return pointer;
  }
  case Term::Kind::ElementSize: {
    const Meaning pointer = value(&term->operands.front());
    const bool isOwner = term->operands.front().kind == Term::Kind::This;
    const std::int64_t size =
        program_.type(isOwner ? pointer.type->argument : pointer.type->element)->size;
    return {{.number = size > 0 ? size : Polynomial::unknown(), .measure = Measure::Mixed},
            &sizeType};
  }
  case Term::Kind::IsNumber:
    return {Value::of(isInteger(place(&term->operands.front()).type) ? 1 : 0), &sizeType};
  case Term::Kind::Dimension: {
    const std::optional<Tensor> tensor =
        Tensor::in(machine_, state_, value(&term->operands.front()));
    const Meaning axis = value(&term->operands.back());
    return {tensor && isInteger(axis.type) ? Value::of(tensor->size(axis.value.number)) : Value(),
            &sizeType};
  }
  case Term::Kind::IsPointer: {
    const Meaning given = place(&term->operands.front());
    const bool isReference = given.isArgument && given.argument->byReference;
    return {Value::of(given.type->kind == TypeKind::Pointer && !isReference ? 1 : 0), &sizeType};
  }
  default:
    return arithmetic(*term);
  }
}

Meaning TermReader::value(const Term *term) {
  Meaning result = place(term);
  if (std::exchange(result.isPlace, false)) {
    result.value = machine_.memory.load(state_, result.value, result.type);
    // A property that no row has set is unknown, and not a use of uninitialised memory.
    if (result.value.undefined && result.type == &sizeType)
      result.value = {};
    result.isArgument = false;
  }
  result.value.number = state_.facts.resolve(result.value.number);
  return result;
}

const ir::Type *TermReader::pointee(const ir::Type *type) const {
  const bool points = type->kind == TypeKind::Pointer || type->kind == TypeKind::Array ||
                      type->kind == TypeKind::Iterator || type->kind == TypeKind::DevicePointer;
  const ir::Type *element = program_.innermost(program_.elementOf(type));
  return points && isTyped(element) ? element : program_.type({});
}

Operand TermReader::operand(const Meaning &pointer) {
  Operand result{.pointer = pointer.value,
                 .object = state_.find(pointer.value.object),
                 .argument = pointer.argument,
                 .isArgument = pointer.isArgument,
                 .element = program_.type({}),
                 .readAs = pointee(pointer.type)};
  if (pointer.isArgument)
    result.element = pointer.argument->byReference
                         ? result.readAs
                         : pointee(program_.type(pointer.argument->ownType));
  if (!isTyped(result.element) && isTyped(pointer.value.view))
    result.element = program_.innermost(pointer.value.view);
  return result;
}

} // namespace cutidy::analysis
