#include "analysis/models/terms.h"

#include "analysis/interpreter/arithmetic.h"

namespace cutidy::analysis {

using contracts::Term;
using ir::TypeKind;

namespace {

const ir::Type sizeType{.kind = TypeKind::Signed, .size = pointerSize};

bool isTyped(const ir::Type *type) {
  return type != nullptr && type->kind != TypeKind::Void && type->kind != TypeKind::Unknown;
}

} // namespace

Meaning TermReader::argument(std::size_t position) {
  if (position >= call_.arguments.size())
    return {.type = program_.type({})};
  const ir::Argument &passed = call_.arguments[position];
  Meaning result{interpreter_.get(state_, passed.value), program_.type(passed.type), false, &passed,
                 true};
  if (const ir::Type *own = passed.byReference ? program_.elementOf(result.type) : result.type;
      own->kind == TypeKind::Iterator) {
    result.value = state_.loadPointer(result.value);
    result.value.view = program_.elementOf(own);
  }
  return result;
}

Meaning TermReader::member(const Meaning &record, llvm::StringRef name) {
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
  return {.type = program_.type({})};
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
  if (!left.value.number.isKnown() || !right.value.number.isKnown())
    return {.type = &sizeType};
  const ir::Op op = term.kind == Term::Kind::Add        ? ir::Op::Add
                    : term.kind == Term::Kind::Subtract ? ir::Op::Subtract
                    : term.kind == Term::Kind::Multiply ? ir::Op::Multiply
                                                        : ir::Op::Divide;
  Value result = calculate(state_, op, left.value, right.value, &sizeType);
  // A row that scales a count by a number has made bytes of it.
  if (op == ir::Op::Multiply && term.operands.back().kind == Term::Kind::Number)
    result = {.number = result.number, .measure = Measure::Mixed};
  return {result, &sizeType};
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
    return {interpreter_.get(state_, call_.into), program_.type(interpreter_.instruction().type)};
  case Term::Kind::Member: {
    const Meaning record = place(&term->operands.front());
    return member(record.type->kind == TypeKind::Pointer ? value(&term->operands.front()) : record,
                  term->name);
  }
  case Term::Kind::Pointee: {
    Meaning pointer = value(&term->operands.front());
    pointer.type = program_.elementOf(pointer.type);
    pointer.isPlace = true;
    return pointer;
  }
  case Term::Kind::ElementSize: {
    const Meaning pointer = value(&term->operands.front());
    const std::int64_t size = program_.elementOf(pointer.type)->size;
    return {{.number = size > 0 ? size : Polynomial::unknown(), .measure = Measure::Mixed},
            &sizeType};
  }
  default:
    return arithmetic(*term);
  }
}

Meaning TermReader::value(const Term *term) {
  Meaning result = place(term);
  if (std::exchange(result.isPlace, false)) {
    result.value = interpreter_.load(state_, result.value, result.type);
    result.isArgument = false;
  }
  result.value.number = state_.facts.resolve(result.value.number);
  return result;
}

const ir::Type *TermReader::pointee(const ir::Type *type) const {
  const bool points = type->kind == TypeKind::Pointer || type->kind == TypeKind::Array ||
                      type->kind == TypeKind::Iterator;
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
