#pragma once

#include "runtime/hooks/verification.h"

#include <optional>
#include <string>

/// What the wrappers of CUDA libraries share.
namespace cutidy::runtime {

/// A function of a shared library that we stand in front of.
class LibraryFunction {
public:
  /// `library` is the start of the file's name, such as "libcublas.so.".
  LibraryFunction(const char *library, const char *name, const Signature &signature = {});

  template <class Function>
  [[nodiscard]] Function *as() const {
    return reinterpret_cast<Function *>(address_);
  }

  /// Another function of the same library, or null.
  template <class Function>
  [[nodiscard]] Function *sibling(const char *name) const {
    return reinterpret_cast<Function *>(findSibling(name));
  }

  /// Null if the call is not the program's own, or the library is too old to be understood.
  [[nodiscard]] Runtime *observer(int oldestRelease) const;

  [[nodiscard]] const Api &api() const { return *api_; }

private:
  void *findSibling(const char *name) const;

  void *address_ = nullptr;
  void *library_ = nullptr;
  int release_ = 0;
  const Api *api_ = nullptr; ///< Never destroyed, as reports may name it at exit.
};

/// Counts the call and checks its buffers.
void checkLibraryCall(Runtime &runtime, Call &call);

/// Makes the call, whose result is 0 for success. A reduction is verified if that was asked for
/// and nothing else is wrong with the call.
template <class Perform>
int performLibraryCall(Runtime &runtime, const Call &call,
                       const std::optional<Reduction> &reduction, Perform perform) {
  std::optional<Verification> verification;
  if (reduction && runtime.tally.settings.verifyReductions && !call.explained)
    verification.emplace(runtime, *reduction);
  const int status = perform();
  if (verification && status == 0)
    verification->finish(call.api().name + "'s");
  return status;
}

} // namespace cutidy::runtime
