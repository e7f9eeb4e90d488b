#pragma once

#include <atomic>
#include <dlfcn.h>

namespace cutidy::runtime {

/// The C library's function, or whichever other one we stand in front of.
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
