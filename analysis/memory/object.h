#pragma once

#include "analysis/link/routine.h"
#include "analysis/memory/contents.h"
#include "contracts/memory.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>

#include <string_view>

namespace cutidy::analysis {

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

  Kind kind = Kind::Unknown;
  contracts::Space space = contracts::Space::Unknown;
  Evidence evidence; ///< For `space` and `family`, or for why they are not known.
  ir::Name name;
  Site site; ///< Of its declaration or allocation.
  Step birth = 0;
  std::string_view family; ///< Of its allocator.
  const ir::Type *element = nullptr;
  Value extent;        ///< In bytes, with the `sizeof` that it was built from.
  Evidence extentLoss; ///< Set if it had an extent and no longer does.
  const ir::Argument *sizeArgument = nullptr; ///< That its allocator was given.

  // Of a pitched allocation.
  Value width;
  Polynomial rows = Polynomial::unknown();
  Polynomial pitch = Polynomial::unknown();
  ir::Name pitchName;

  Polynomial exists = 1;                 ///< Zero where the pointer to it is null.
  ir::Name loadedFrom;                   ///< The field that an unknown pointer was read from.
  Callee callee;                         ///< Of a function.
  const Variable *variable = nullptr;    ///< Of a global.
  const ir::Type *dynamicType = nullptr; ///< Of the class that a virtual table stands for.

  bool exact = true;    ///< False if it stands for one of several objects.
  bool escaped = false; ///< Code that the analysis did not see has a pointer to it.
  bool probed = false;  ///< The program has asked where it lives.
  bool released = false;
  bool reset = false; ///< Released along with its device.
  Site releaseSite;
  Polynomial device; ///< That was current when it was made.
  bool streamOrdered = false;
  bool pristine = false;           ///< A global that still has its first value.
  Step usedOnDevice = 0;           ///< When a call last took it for device memory.
  Step written = 0;                ///< When it last was, or 0.
  const ir::Type *holds = nullptr; ///< The type of the data last copied into it.
  Contents contents;

  void forgetExtent(const Evidence &why) {
    extent = {};
    extentLoss = why;
  }
  /// Made by CUDA or one of its libraries, which must also release it.
  [[nodiscard]] bool isResource() const {
    return kind == Kind::Handle || (kind == Kind::Allocation && !contracts::isHostFamily(family));
  }
  /// Whether its size has no `sizeof` of its elements, as in `cudaMalloc(&floats, n)`. That is
  /// right if `n` counts bytes, and only the way that it is used can tell.
  [[nodiscard]] bool isSizedInDoubt() const {
    if (kind != Kind::Allocation || element == nullptr || element->size <= 1 ||
        !extent.number.isKnown())
      return false;
    return extent.measure == Measure::Plain ||
           (extent.measure == Measure::Sized && extent.origin->type->size < element->size);
  }
  [[nodiscard]] bool isPitched() const { return pitch.isKnown(); }
};

using ObjectRef = llvm::IntrusiveRefCntPtr<Object>;

} // namespace cutidy::analysis
