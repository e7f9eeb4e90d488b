#include "runtime/calls/call.h"

#include <limits>

namespace cutidy::runtime {

using contracts::Side;
using contracts::Verb;

std::size_t Buffer::extent() const {
  if (width == 0 || rows == 0)
    return 0;
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(rows - 1, pitch.value_or(width), &bytes) ||
      __builtin_add_overflow(bytes, width, &bytes))
    return std::numeric_limits<std::size_t>::max();
  return bytes;
}

Call::Call(const Api &api, const void *arguments) : api_(&api), arguments_(arguments) {
  for (const BoundClause &clause : api.clauses) {
    if (!stream_)
      stream_ = value(clause.stream);
    if (clause.verb != Verb::Copy)
      continue;
    isCopy_ = true;
    if (const auto kind = value(clause.kind))
      copyKind_ = contracts::copyKindOf(static_cast<std::int64_t>(*kind));
  }
  for (const BoundClause &clause : api.clauses)
    if (clause.verb == Verb::Read || clause.verb == Verb::Write || clause.verb == Verb::Update)
      addBuffer(clause);
}

void Call::addBuffer(const BoundClause &clause) {
  const auto address = value(clause.subject);
  if (!address || (clause.when.isStated() && value(clause.when).value_or(0) == 0))
    return;
  Buffer buffer{.address = *address,
                .offset = value(clause.offset).value_or(0),
                .width = value(clause.bytes).value_or(0),
                .rows = value(clause.rows).value_or(1),
                .pitch = value(clause.pitch),
                .side = clause.side,
                .reads = clause.verb != Verb::Write,
                .writes = clause.verb != Verb::Read,
                .hasGaps = clause.gaps.isStated() && value(clause.gaps) != 0U};
  if (const auto scale = value(clause.scale))
    buffer.scale = {*scale, *scale + value(clause.scaleBytes).value_or(0)};
  // A memset of one row ignores its pitch.
  if (buffer.rows == 1 && api_->find(Verb::Fill) != nullptr)
    buffer.pitch.reset();
  // A 3D copy of depth 0 makes the row count wrap around to a negative number.
  if (static_cast<std::int64_t>(buffer.rows) < 0)
    buffer.rows = 0;
  if (buffer.side == Side::Any && copyKind_)
    buffer.side = buffer.writes ? destinationSide(*copyKind_) : sourceSide(*copyKind_);
  add(buffer);
}

void Call::add(const Buffer &buffer) {
  if (bufferCount_ < buffers_.size())
    buffers_[bufferCount_++] = buffer;
}

} // namespace cutidy::runtime
