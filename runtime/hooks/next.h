#pragma once

#include <atomic>
#include <dlfcn.h>

namespace cutidy::runtime {

/// The next definition (`RTLD_NEXT`) of a function that we interpose, usually the C library's. It
/// is looked up on first use.
template <class Function>
class Next {
public:
  constexpr explicit Next(const char *name) noexcept : name_(name) {}

  Function *get() {
    if (function_.load(std::memory_order_relaxed) == nullptr)
      function_ = reinterpret_cast<Function *>(dlsym(RTLD_NEXT, name_));
    return function_.load(std::memory_order_relaxed);
  }

  template <class... Arguments>
  auto operator()(Arguments... arguments) {
    return get()(arguments...);
  }

private:
  const char *name_;
  std::atomic<Function *> function_ = nullptr;
};

} // namespace cutidy::runtime
