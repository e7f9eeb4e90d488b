#pragma once

#include "analysis/ir/outline.h"

#include <memory>
#include <mutex>
#include <string>

namespace cutidy::ir {

class Reader;

enum class Role : std::uint8_t { Plain, Constructor, Destructor, Method, Lambda, Initializer };
enum class Target : std::uint8_t { Host, HostAndDevice, Device, Kernel };

struct FunctionHead {
  Name key; ///< Its linkage name.
  Name name;
  Span span;       ///< The span of the function's name.
  Span extent;     ///< All of its text.
  Span opening;    ///< The brace that its body begins with.
  Name declaredIn; ///< The project header that first declares it, if any.
  Role role = Role::Plain;
  Target target = Target::Host;
  Name owner;
  /// The class that it works on: `owner`, or the struct that its first parameter points to.
  Name subject;
  std::vector<Name> overrides;
  /// The nearest library method with a contract that it overrides, such as a plug-in's `enqueue`.
  Name implements;
  bool internal = false; ///< Other files cannot name it.
  bool library = false;  ///< From a system header: followed, but never reported in.
  bool isPublic = true;
  bool broken = false; ///< It has a parse error.
  /// One of the errors may hide anything, even a jump or the use of a variable that it does not
  /// name.
  bool hasBlindSpot = false;
  bool isGenerated = false; ///< The compiler wrote it, as with `= default`.
  bool isVariadic = false;
  /// It is `__host__ __device__`, and this body has code that only the host's side compiles.
  bool differsOnDevice = false;
  /// A branch of `#if` that was skipped has a launch, or a call that is given a variable.
  bool hasSkippedWork = false;
  bool takesTensors = false;       ///< A parameter is a tensor, or an optional or a list of them.
  bool givesTensors = false;       ///< The same goes for its result.
  bool isInstance = false;         ///< It is instantiated from a template.
  bool hasPerThreadStream = false; ///< Stream 0 means the calling thread's own stream in it.
  std::uint32_t parameters = 0;
  std::uint32_t mostThreads = 0;      ///< From a kernel's `__launch_bounds__`; 0 without.
  std::vector<std::uint32_t> cluster; ///< From its `__cluster_dims__`.
  Outline outline;

  static auto members(auto &s) {
    return std::tie(s.key, s.name, s.span, s.extent, s.opening, s.declaredIn, s.role, s.target,
                    s.owner, s.subject, s.overrides, s.implements, s.internal, s.library,
                    s.isPublic, s.broken, s.hasBlindSpot, s.isGenerated, s.isVariadic,
                    s.differsOnDevice, s.hasSkippedWork, s.takesTensors, s.givesTensors,
                    s.isInstance, s.hasPerThreadStream, s.parameters, s.mostThreads, s.cluster,
                    s.outline);
  }
};

/// Functions are interned, as names are: a header's function is held once, however many files
/// include it, for as long as their IR for it is the same. They live until the process ends.
class Function : public FunctionHead {
public:
  static const Function *make(FunctionHead head, Body body);
  /// Reads what `Writer` wrote, and leaves the body packed until it is asked for.
  static const Function *read(Reader &reader);

  [[nodiscard]] const Body &body() const;
  /// Changes with the function's IR, but not when lines are added above it.
  [[nodiscard]] std::uint64_t digest() const { return digest_; }
  /// Like `digest`, but also depends on the function's file and position.
  [[nodiscard]] std::uint64_t identity() const { return identity_; }

private:
  std::uint64_t digest_ = 0;
  std::uint64_t identity_ = 0;
  mutable std::once_flag unpacked_;
  mutable std::string packed_;
  /// The table of names that `packed_` refers to by index.
  std::shared_ptr<const std::vector<Name>> names_;
  mutable Body body_;
};

} // namespace cutidy::ir
