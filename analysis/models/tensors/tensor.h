#pragma once

#include "analysis/models/terms.h"
#include "contracts/tensors.h"

namespace cutidy::analysis {

/// A framework's tensor on one path. The program's handle points to a *description*: an object
/// whose cells hold the tensor's properties and a pointer to its elements. An unknown tensor's
/// properties are thus symbols, which the program's own checks narrow. Options, such as a
/// `c10::Device`, are descriptions too, in which the other properties are `unset`.
class Tensor {
public:
  using Property = contracts::TensorProperty;

  static constexpr std::int64_t unset = -2;
  static constexpr std::int64_t mostAxes = 16;

  /// The tensor or the options that a value is, refers to, or holds as a `std::optional`.
  static std::optional<Tensor> in(Machine &machine, State &state, const Meaning &value);
  /// Every tensor that a value is or leads to.
  static std::vector<Tensor> allIn(Machine &machine, State &state, const Meaning &value);
  /// A new description, of which nothing is known.
  static Tensor make(Machine &machine, State &state);

  [[nodiscard]] Value description() const { return Value::at(id_); }
  [[nodiscard]] Value read(Property property) const;
  /// The property as this path knows it.
  [[nodiscard]] Polynomial get(Property property) const;
  /// The property as a formula that holds on any path.
  [[nodiscard]] Polynomial formula(Property property) const;
  void set(Property property, const Polynomial &value) const;
  /// A negative `axis` counts from the last.
  [[nodiscard]] Polynomial size(const Polynomial &axis) const;
  void setSize(std::int64_t axis, const Polynomial &size) const;
  void copyShape(const Tensor &other) const;
  void forgetShape() const;

  /// Gives the tensor new memory for its elements.
  [[nodiscard]] Object &allocate() const;
  void borrow(const Value &memory) const;
  /// The pointer to its elements, which the program takes to be `element`s. From now on that
  /// memory says which tensor it belongs to.
  [[nodiscard]] Value expose(const ir::Type *element, ir::Name name) const;
  /// The framework may write its elements, and may share them with a view.
  void share() const;

  /// Stores the handle in an object of that type, which may be a `std::optional`.
  void storeIn(const Value &address, const ir::Type *type) const;

private:
  Tensor(Machine &machine, State &state, ObjectId id)
      : machine_(&machine), state_(&state), id_(id) {}

  [[nodiscard]] Polynomial load(const Polynomial &offset, Range bounds) const;
  void place(Object &memory) const;

  Machine *machine_;
  State *state_;
  ObjectId id_;
};

/// At the end of an entry, finds the tensors that outlive the program's memory which they wrap.
void findDanglingTensors(Machine &machine, const States &states);

/// What a `std::optional` holds, or else the type itself.
const ir::Type *withoutOptional(const Program &program, const ir::Type *type);
/// The type of a value, or for a reference or a pointer, of what it refers to.
const ir::Type *referentOf(const Program &program, const Meaning &value);

} // namespace cutidy::analysis
