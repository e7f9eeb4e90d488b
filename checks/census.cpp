#include "checks/census.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::checks {

using analysis::Operand;
using contracts::Space;

void Census::observe(const analysis::Event &event, const analysis::Path &path) {
  const analysis::Symbols &symbols = path.state.world().symbols();
  const auto isPlaced = [](const Operand &operand) {
    return operand.pointer.isNull() || operand.space() != Space::Unknown;
  };
  const auto hasSize = [](const Operand &operand) { return operand.bytesArgument != nullptr; };
  const auto isMeasured = [&](const Operand &operand) {
    return !hasSize(operand) ||
           (operand.object != nullptr && !symbols.isLost(operand.bytes.number) &&
            !symbols.isLost(operand.object->extent.number));
  };

  const Place place{path.site.span.file, path.site.span.offset};
  if (const auto *transfer = std::get_if<analysis::Transfer>(&event)) {
    if (transfer->contract != nullptr && transfer->contract->cuda && !transfer->operands.empty())
      note(place, {.pointers = llvm::all_of(transfer->operands, isPlaced),
                   .sized = llvm::any_of(transfer->operands, hasSize),
                   .sizes = llvm::all_of(transfer->operands, isMeasured)});
  } else if (const auto *launch = std::get_if<analysis::Launch>(&event)) {
    if (!launch->pointers.empty())
      note(place, {.pointers = llvm::all_of(launch->pointers, isPlaced)});
  } else if (const auto *allocation = std::get_if<analysis::Allocation>(&event)) {
    if (allocation->contract != nullptr && allocation->contract->cuda)
      note(place, {.pointers = true,
                   .sized = allocation->bytesArgument != nullptr,
                   .sizes = !symbols.isLost(allocation->bytes.number)});
  } else if (const auto *release = std::get_if<analysis::Release>(&event)) {
    if (!analysis::Object::isHostFamily(release->family))
      note(place, {.pointers = release->object != nullptr && !release->object->family.empty()});
  }
}

void Census::note(const Place &place, const Knowledge &knowledge) {
  Knowledge &known = calls_[place];
  known.pointers |= knowledge.pointers;
  known.sized |= knowledge.sized;
  known.sizes |= knowledge.sized && knowledge.sizes;
}

void Census::add(const Census &other) {
  for (const auto &[place, knowledge] : other.calls_)
    note(place, knowledge);
}

CallCounts Census::count(llvm::function_ref<bool(llvm::StringRef file)> isReported) const {
  CallCounts counts;
  for (const auto &[place, known] : calls_) {
    if (!isReported(place.first.text()))
      continue;
    ++counts.reached;
    counts.pointersKnown += known.pointers ? 1 : 0;
    counts.sized += known.sized ? 1 : 0;
    counts.sizesKnown += known.sizes ? 1 : 0;
  }
  return counts;
}

} // namespace cutidy::checks
