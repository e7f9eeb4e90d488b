#pragma once

#include "analysis/ir/body.h"
#include "analysis/ir/type.h"

namespace cutidy::ir {

/// What linking needs to know of a call. Calls that agree in all of this share one.
struct CallTarget {
  CallKind kind = CallKind::Direct;
  bool hasPolicy = false;
  std::uint32_t arguments = 0; ///< Without `this` and any policy, as a contract counts them.
  std::uint32_t calls = 0;     ///< How many there are.
  Name callee;
  Name name;
  Name owner;
  Name constructor;

  static auto members(auto &s) {
    return std::tie(s.kind, s.hasPolicy, s.arguments, s.calls, s.callee, s.name, s.owner,
                    s.constructor);
  }
};

/// Something other than a callee that a function names.
struct Reference {
  enum class Kind : std::uint8_t {
    Function, ///< Its address is taken.
    Global,
    WrittenGlobal,
    Field,
    WrittenField,
    Destroyed, ///< The type of an object that it destroys.
    Functor,   ///< The type of an argument that a library may call.
    Enumerator,
  };

  Kind kind = Kind::Function;
  Name name;

  static auto members(auto &s) { return std::tie(s.kind, s.name); }
};

/// All that a function's code refers to. Linking reads only this, so most bodies stay packed.
struct Outline {
  std::vector<CallTarget> calls;
  std::vector<Reference> references;
  std::uint32_t instructions = 0;
  bool hasLoop = false;
  bool usesNew = false;

  static auto members(auto &s) {
    return std::tie(s.calls, s.references, s.instructions, s.hasLoop, s.usesNew);
  }
};

/// Also sets each call's `link`. `isFunctor` says whether a type has a call operator.
Outline outlineOf(Body &body, llvm::function_ref<bool(Name type)> isFunctor);

} // namespace cutidy::ir
