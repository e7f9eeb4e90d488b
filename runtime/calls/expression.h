#pragma once

#include "contracts/contract.h"
#include "runtime/calls/signature.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace cutidy::runtime {

/// A contract's term with its names resolved to offsets, to be evaluated on a call's arguments.
class Expression {
public:
  /// An expression with no value. `valueOf` and `addressOf` also give one with no value for a null
  /// term, or for one that does not fit the signature.
  Expression() = default;

  static Expression valueOf(const contracts::Term *term, const Signature &signature);
  static Expression addressOf(const contracts::Term *term, const Signature &signature);

  /// Arithmetic wraps, and a signed argument is sign-extended.
  [[nodiscard]] std::optional<std::uint64_t> evaluate(const void *arguments) const;

  /// Whether the contract has the term at all.
  [[nodiscard]] bool isStated() const { return operation_ != Operation::Absent; }

private:
  enum class Operation : std::uint8_t {
    Absent,
    Unknown,
    Constant,
    Arguments,
    Load,       ///< Loads `number_` bytes.
    LoadSigned, ///< Loads an `int` and sign-extends it.
    Add,
    Subtract,
    Multiply,
    Divide,
    Equal,
    Choose,
  };

  struct Place;

  Expression(Operation operation, std::uint64_t number, std::vector<Expression> operands = {})
      : operation_(operation), number_(number), operands_(std::move(operands)) {}

  static Place placeOf(const contracts::Term &term, const Signature &signature);
  static Expression loadFrom(const Place &place);
  [[nodiscard]] std::optional<std::uint64_t> combine(std::uint64_t left, std::uint64_t right) const;

  Operation operation_ = Operation::Absent;
  std::uint64_t number_ = 0;
  std::vector<Expression> operands_;
};

} // namespace cutidy::runtime
