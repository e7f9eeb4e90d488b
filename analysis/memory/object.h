#pragma once

#include "analysis/link/field_facts.h"
#include "analysis/memory/contents.h"
#include "contracts/memory.h"
#include "contracts/tensors.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>

#include <optional>
#include <string_view>

namespace cutidy::analysis {

/// What was known of a tensor when the program took a pointer to its elements.
struct TensorMemory {
  ir::Name name;
  const contracts::ElementType *type = nullptr;
  Polynomial dense; ///< 1, or a symbol with a `Layout`.
};

/// A variable, an allocation, or whatever an unknown pointer points to.
struct Object : llvm::RefCountedBase<Object> {
  enum class Kind : std::uint8_t {
    Unknown,
    Local,
    Global,
    Literal,
    Function,
    Allocation,
    Elements,
    Handle
  };

  struct Part {
    Polynomial offset;
    Polynomial bytes;

    bool operator==(const Part &other) const {
      return offset.sameAs(other.offset) && bytes.sameAs(other.bytes);
    }
  };

  Kind kind = Kind::Unknown;
  contracts::Space space = contracts::Space::Unknown;
  Evidence evidence; ///< For `space` and `family`, or for why they are not known.
  ir::Name name;
  Site site; ///< Of its declaration or allocation.
  Step birth = 0;
  std::string_view family; ///< The allocator family, such as "cudaMalloc" or "new[]".
  std::string_view maker;  ///< The function that made it, if a contract describes that.
  const ir::Type *element = nullptr;
  const ir::Type *reusedAs = nullptr; ///< The last other type of element that it was cast to.
  Value extent;                       ///< In bytes, with the `sizeof` that it was built from.
  Evidence extentLoss;                ///< Set if it had an extent and no longer does.
  const ir::Argument *sizeArgument = nullptr; ///< The size argument of the allocating call.

  // Set only for a pitched allocation, as from `cudaMallocPitch`.
  Value width;
  Polynomial rows = Polynomial::unknown();
  Polynomial pitch = Polynomial::unknown();
  ir::Name pitchName;

  /// Zero exactly when the pointer to this object is null, as after a failed allocation.
  Polynomial exists = 1;
  ir::Name loadedFrom;                   ///< The field that an unknown pointer was read from.
  ir::Name loadedOwner;                  ///< That field's `Value::owner`.
  Callee callee;                         ///< Set if the object is a function.
  const Variable *variable = nullptr;    ///< Set if the object is a global.
  const ir::Type *dynamicType = nullptr; ///< For a virtual table, the class that it belongs to.

  const TensorMemory *tensor = nullptr; ///< Set if it is the elements of a framework's tensor.
  bool isDescription = false;           ///< It holds the properties of such a tensor.
  /// Only some of the paths that were joined had taken a pointer to these elements. `space` holds
  /// for that pointer, but not for one that is taken later.
  bool isPlacedOnSomePaths = false;
  /// It is a converted copy of a tensor, unless that needed no conversion and so serves itself.
  bool mayBeAlias = false;

  bool exact = true;    ///< False if it stands for one of several objects.
  bool escaped = false; ///< Code that the analysis did not see has a pointer to it.
  /// The program has queried its memory space at run time, or has pinned or unpinned it.
  bool probed = false;
  bool released = false;
  bool reset = false;       ///< Released along with its device or context.
  bool withContext = false; ///< If `reset`, it was a context that was destroyed.
  Site releaseSite;
  /// The CUDA device or context that was current when the object was made.
  Polynomial device = Polynomial::unknown();
  /// For memory from a pool, the `Stream::id` in whose order it was allocated.
  std::uint64_t home = 0;
  bool survivesReset = false; ///< It is pool memory, or has no state on any device.
  bool streamOrdered = false;
  bool isMadeInLoop = false;
  bool inGraph = false; ///< A graph allocates or frees it, each time that the graph is launched.
  /// Set if `cudaHostRegister` made the object pinned. The bytes outside this part are pageable.
  std::optional<Part> registered;
  bool pristine = false;           ///< A global that still has its first value.
  Step usedOnDevice = 0;           ///< When a call last took it for device memory.
  Step usedOnHost = 0;             ///< When code last took memory of unknown kind for the host's.
  ir::Span use;                    ///< For memory of unknown kind, where one of those was.
  bool wasFetched = false;         ///< The use on the device was a copy to the host.
  bool isFilled = false;           ///< The last write gave every byte one value.
  Step written = 0;                ///< The step of the last write, or 0 if there was none.
  const ir::Type *holds = nullptr; ///< The type of the data last copied into it.
  /// Set for a local owner that was copied byte for byte from an object which outlives it.
  const Value *original = nullptr;
  /// For an array of pointers, where a contract says that they point.
  contracts::Space pointeeSpace = contracts::Space::Unknown;
  Contents contents;

  void forgetExtent(const Evidence &why) {
    extent = {};
    extentLoss = why;
  }
  /// Takes on a kind of memory that was inferred of `subject`, a field or a function.
  void assume(const FieldFact &fact, ir::Name subject) {
    space = fact.space;
    family = fact.family.text();
    site = {fact.allocation};
    evidence = {Reason::FieldStores, fact.allocation, subject};
    if (fact.basis != FieldFact::Basis::Stores)
      evidence.reason = fact.basis == FieldFact::Basis::Trace ? Reason::Trace : Reason::Habit;
  }
  /// Made by CUDA or one of its libraries, which must also release it.
  [[nodiscard]] bool isResource() const {
    return kind == Kind::Handle || (kind == Kind::Allocation && !contracts::isHostFamily(family));
  }
  /// Whether the allocation's size has no `sizeof` as large as its elements, as in
  /// `cudaMalloc(&floats, n)`. That is right if `n` counts bytes, which only later uses can show.
  /// A single byte is a placeholder for an empty buffer.
  [[nodiscard]] bool isSizedInDoubt() const {
    if (kind != Kind::Allocation || element == nullptr || element->size <= 1 ||
        !extent.number.isKnown() || extent.number == 1)
      return false;
    return extent.measure == Measure::Plain ||
           (extent.measure == Measure::Sized && extent.origin->type->size < element->size);
  }
  [[nodiscard]] bool isPitched() const { return pitch.isKnown(); }
};

using ObjectRef = llvm::IntrusiveRefCntPtr<Object>;

} // namespace cutidy::analysis
