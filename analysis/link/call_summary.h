#pragma once

#include "analysis/link/routine.h"

#include <llvm/ADT/SmallVector.h>

#include <limits>
#include <mutex>
#include <unordered_map>

namespace cutidy::analysis {

class Tree;

/// Bytes of what a pointer points to, counted from that pointer.
struct ByteRange {
  static constexpr std::int64_t far = std::numeric_limits<std::int32_t>::max();

  std::int64_t begin = -far;
  std::int64_t end = far;

  [[nodiscard]] bool isBounded() const { return begin > -far && end < far; }
  auto operator<=>(const ByteRange &) const = default;
  static auto members(auto &s) { return std::tie(s.begin, s.end); }
};

/// What a function, with all that it calls, may do through one of its parameters.
struct ParameterUse {
  bool reads = false;
  bool frees = false;
  bool keeps = false; ///< It stores the pointer, returns it, or gives it to code that is not seen.
  bool givesToDevice = false;
  llvm::SmallVector<ByteRange, 1> writes;
  /// The pointers held in these bytes are themselves written through, freed, kept or given away.
  llvm::SmallVector<ByteRange, 1> follows;

  /// Whether anything at all may happen to the memory afterwards.
  [[nodiscard]] bool letsEscape() const { return frees || keeps || givesToDevice; }
  bool operator==(const ParameterUse &) const = default;
  static auto members(auto &s) {
    return std::tie(s.reads, s.frees, s.keeps, s.givesToDevice, s.writes, s.follows);
  }
};

/// What a call can touch through its arguments; `Effects` covers the globals. If the call is not
/// followed, anything that neither of the two lists is assumed unchanged.
struct CallSummary {
  std::vector<ParameterUse> parameters;

  static auto members(auto &s) { return std::tie(s.parameters); }
};

/// Summarises each function once, callees first, when it is first asked for. Any thread may ask.
class CallSummaries {
public:
  explicit CallSummaries(const Tree &tree) : tree_(tree) {}

  const CallSummary &of(const Routine &routine);

private:
  /// Needs the summaries of the callees that cannot call back.
  [[nodiscard]] CallSummary summarise(const Routine &routine) const;

  const Tree &tree_;
  std::mutex mutex_;
  std::unordered_map<const Routine *, CallSummary> summaries_;
};

} // namespace cutidy::analysis
