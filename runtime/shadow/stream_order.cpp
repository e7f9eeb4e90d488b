#include "runtime/shadow/stream_order.h"

#include <pthread.h>

namespace cutidy::runtime {

void StreamOrder::add(std::uintptr_t handle, const void *context, bool isBlocking) {
  handles_[handle] = {context, isBlocking};
  hasNonBlocking_ = hasNonBlocking_ || !isBlocking;
}

void StreamOrder::remove(std::uintptr_t handle) {
  handles_.erase(handle);
  order_.forgetEvent(handle);
}

const void *StreamOrder::contextOf(std::uintptr_t handle) const {
  const auto found = handles_.find(handle);
  return found != handles_.end() ? found->second.context : nullptr;
}

contracts::Stream StreamOrder::resolve(Stream handle, bool isPerThread) const {
  if (handle == 2 || (handle == 0 && isPerThread))
    return {pthread_self()};
  if (isDefaultStream(handle))
    return {};
  const auto found = handles_.find(handle);
  return {handle, found == handles_.end() || found->second.isBlocking};
}

contracts::Order &StreamOrder::order() {
  constexpr std::size_t mostClocks = 128;
  if (order_.size() > mostClocks)
    order_.finishAll();
  return order_;
}

} // namespace cutidy::runtime
