#pragma once

#include "runtime/hooks/verification.h"

#include <optional>
#include <string>

/// What the wrappers of CUDA libraries share.
namespace cutidy::runtime {

/// The real function behind one of our `LD_PRELOAD` wrappers.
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

  /// The runtime, if this call should be checked. Null if we are not attached, if the call is our
  /// own, or if the library's major version is below `oldestRelease`.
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

/// Calls `perform`, which makes the real call and returns 0 for success. Verifies `reduction` if
/// that was asked for and no fault has been reported for the call.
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
