#include "checks/registry.h"
#include "checks/support/wording.h"

namespace cutidy::checks {
namespace {

void checkSize(const Event &event, const Value &bytes, Context &context) {
  const Origin *wrapped = bytes.wrapped;
  if (wrapped == nullptr)
    return;
  context
      .report(
          nullptr,
          "the size for {0} is worked out in '{1}', where {2} does not fit; it comes to {3} bytes",
          actionOf(event), spelling(wrapped->type), context.print(wrapped->amount),
          static_cast<std::uint64_t>(bytes.number.constantTerm()))
      .blame(wrapped->site)
      .note(wrapped->site.span, "convert an operand to 'size_t' first")
      .since = context.state().world().now();
}

} // namespace

void sizeOverflow(const Event &event, Context &context) {
  if (const auto *allocation = std::get_if<Allocation>(&event);
      allocation != nullptr && allocation->contract->cuda)
    checkSize(event, allocation->bytes, context);
  for (const Operand &operand : cudaOperands(event))
    checkSize(event, operand.bytes, context);
}

} // namespace cutidy::checks
