#pragma once

#include "analysis/ir/unit.h"
#include "analysis/values/symbols.h"

namespace cutidy::analysis {

struct Routine;

/// Identifies a piece of memory, consistently across paths. 0 means no object.
using ObjectId = std::uint32_t;

/// One call of a function.
struct Frame {
  const Routine *routine = nullptr;
  const Frame *caller = nullptr;
  ir::Span call;                     ///< The call site, in the caller.
  const ir::Call *written = nullptr; ///< Null for an implicit call.
  Step start = 0;
  unsigned depth = 0;
  ObjectId firstLocal = 0; ///< Its parameters and variables have consecutive ids from this one.
};

/// A place in the source, with the calls that led there.
struct Site {
  ir::Span span;
  const Frame *frame = nullptr;

  /// Whether this is in the call `outer`, or in a call that it made.
  [[nodiscard]] bool isInside(const Frame *outer) const {
    const Frame *inner = frame;
    while (inner != nullptr && inner != outer)
      inner = inner->caller;
    return inner != nullptr;
  }
};

/// The expression that gave a value a property that checks ask about.
struct Origin {
  enum class Kind : std::uint8_t {
    SizeOf,
    AddressOf,
    ScaledBytes, ///< A byte count was added to a pointer to `type`.
    /// A callee allocated into its by-value copy of this pointer, so the caller's is still unset.
    Stranded,
    PartlyScaled, ///< `amount` was added to a multiple of the size of `type`.
    ScaledTwice,  ///< Two multiples of the size of `type` were multiplied. `site` is that of the
                  ///< `sizeof` that came from a caller, if one did.
    Wrapped,      ///< Arithmetic in `type` overflowed; `amount` is the true result.
    Assigned,     ///< This literal 0 was stored in a pointer, or by a call such as
                  ///< `make_cudaPitchedPtr`.
    Quotient,     ///< It is the result of a division that may have dropped a remainder. If that
                  ///< rounds up, `amount` is the count: `n` in `(n + 255) / 256`.
    FromFloat,    ///< A non-zero float was converted to an integer.
  };

  Kind kind;
  Site site;
  const ir::Instruction *instruction = nullptr;
  const ir::Type *type = nullptr;
  Polynomial amount;
  const ir::Local *parameter = nullptr;
};

/// Whether a number was built as a count of bytes.
enum class Measure : std::uint8_t {
  Plain,
  Sized, ///< A multiple of the one `sizeof` that is its origin.
  Pitch, ///< A multiple of an allocation's pitch, in bytes.
  Mixed, ///< Several `sizeof`s, or one that was divided.
};

/// The bytes of an object that an array inside it spans. Empty where there is no such limit.
struct Window {
  std::int32_t begin = 0;
  std::int32_t end = 0;

  explicit operator bool() const { return begin < end; }
};

/// Whether an address lies in `m.host`, where `m` also has a `device` of the same type. What is
/// inferred of a field there may be true of only one of the two.
enum class Twin : std::uint8_t {
  None,
  Owner, ///< As for `m.host.data`. A fact about the field in its owner tells the two apart.
  Outer, ///< As for `m.host.atoms.data`, whose owner is the same in both.
};

/// An integer, or an address: an object and an offset.
struct Value {
  Polynomial number = Polynomial::unknown();
  ObjectId object = 0;
  Window window;
  Measure measure = Measure::Plain;
  /// The product of the small literals that the number was multiplied by: 2 in
  /// `2 * n * sizeof(float)`, which may be meant for `float2` elements.
  std::uint8_t factor = 1;
  bool isLiteral = false; ///< Written as a constant, not read from a variable.
  bool undefined = false; ///< Read from memory that nothing wrote.
  bool maybeNull = false;
  bool isFloat = false; ///< It was stored as a float, so `number` is not its bits.
  /// A device variable's real address, as from `cudaGetSymbolAddress`, and not its host-side
  /// symbol.
  bool isDeviceAddress = false;
  Twin twin = Twin::None;
  const Origin *origin = nullptr;
  const Origin *wrapped = nullptr;
  /// The last non-void type that the address was used as a pointer to.
  const ir::Type *view = nullptr;
  ir::Name field; ///< The field or global that an address lies in.
  ir::Name owner; ///< What holds the object that `field` is a member of. See `FieldKey`.

  static Value of(Polynomial number) { return {.number = std::move(number)}; }
  static Value at(ObjectId object, const ir::Type *view = nullptr) {
    return {.number = 0, .object = object, .view = view};
  }

  [[nodiscard]] bool isNull() const { return object == 0 && number == 0; }
  [[nodiscard]] bool sameAs(const Value &other) const {
    return object == other.object && number.sameAs(other.number) && undefined == other.undefined &&
           maybeNull == other.maybeNull;
  }
  [[nodiscard]] const Origin *originIf(Origin::Kind kind) const {
    return origin != nullptr && origin->kind == kind ? origin : nullptr;
  }
  /// The address as that of all the elements of its object, and not of the one that it points to.
  [[nodiscard]] Value asArray() const {
    Value result = *this;
    result.view = nullptr;
    return result;
  }
  [[nodiscard]] Value plus(const Polynomial &bytes) const {
    Value result = *this;
    result.number = number + bytes;
    return result;
  }
};

} // namespace cutidy::analysis
