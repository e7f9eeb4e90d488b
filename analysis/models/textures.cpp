#include "analysis/models/textures.h"

#include "analysis/machine/queues.h"

namespace cutidy::analysis {

// The texture keeps the number of the memory's object and not a pointer to it. A pointer would
// make the memory reachable, and so hide a leak of it.
void bindTexture(State &state, const Value &texture, BoundMemory memory) {
  if (state.find(texture.object) == nullptr)
    return;
  constexpr std::int64_t defaultSize = std::numeric_limits<std::uint32_t>::max();
  if (const Object *object = state.find(memory.start.object);
      object != nullptr && (!memory.bytes.isKnown() || memory.bytes == defaultSize))
    memory.bytes = object->extent.number - memory.start.number;
  state.store(propertyOf(texture, "memory"), pointerSize, Value::of(memory.start.object));
  state.store(propertyOf(texture, "offset"), pointerSize, Value::of(memory.start.number));
  state.store(propertyOf(texture, "bytes"), pointerSize, Value::of(memory.bytes));
}

std::optional<BoundMemory> memoryBoundTo(State &state, const Value &texture) {
  if (!state.has(texture.object))
    return std::nullopt;
  const auto property = [&](llvm::StringRef name) {
    return state.load(propertyOf(texture, name), pointerSize).number;
  };
  const auto id = static_cast<ObjectId>(property("memory").constant().value_or(0));
  if (const Object *object = state.find(id); object == nullptr || !object->exact)
    return std::nullopt;
  return BoundMemory{Value::at(id).plus(property("offset")), property("bytes")};
}

} // namespace cutidy::analysis
