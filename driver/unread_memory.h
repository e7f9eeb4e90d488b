#pragma once

#include "analysis/machine/events.h"
#include "checks/support/draft.h"

#include <llvm/ADT/SetVector.h>

namespace cutidy::driver {

/// Watches memory that a faulty call has filled, to see whether its data ever matters. Data that
/// only moves between the entry's own buffers, as in a benchmark, does not.
class UnreadMemory {
public:
  enum class Fate : std::uint8_t {
    Unread,       ///< The data only moved between buffers that the entry made and released.
    LeftToOthers, ///< The data is in memory that outlives the entry, or that the entry did not
                  ///< make.
    Read,         ///< Host code has read it, or may have.
  };

  /// Watches what the draft has tainted. `filler` is the call that fills it.
  void watch(const checks::Draft &draft, const analysis::State &state,
             const analysis::Site &filler);
  void observe(const analysis::Progress &progress);
  /// `isMessage` is set for a call that moves the bytes between processes.
  void observe(llvm::ArrayRef<analysis::Operand> operands, const analysis::Path &path,
               bool isMessage);
  /// Ask when the entry has ended. It is `Read` if the draft tainted nothing.
  [[nodiscard]] Fate fateOf(const checks::Draft &draft, const analysis::World &world,
                            bool endsProgram) const;

private:
  struct Watched {
    ir::Span filler;
    bool hasEscaped = false; ///< A pointer that is not tracked may lead to it.
    bool isMarker = false;
    bool isRead = false;
    bool isPassedOn = false; ///< Another process or unseen device code may read it.
    bool isReleased = false;
    bool isTestedForZero = false; ///< A kernel asks whether its elements are 0.
    bool isUsedAsNumbers = false; ///< A kernel reads them for another purpose.
    bool isOverwritten = false;   ///< A CUDA call has written the marker, without reading it first.
    llvm::SmallSetVector<analysis::ObjectId, 2> results; ///< Of the CUDA calls that read it.
  };

  void watch(analysis::ObjectId id, const analysis::State &state, const ir::Span &filler,
             bool isMarker);
  void observe(const analysis::Progress &progress, const analysis::State &state);
  void observeCall(const analysis::Progress &progress, const analysis::State &state);
  void mark(analysis::ObjectId id, bool Watched::*flag, const ir::Span &at);
  void giveAway(const analysis::Value &value, const analysis::State &state, const ir::Span &at);

  llvm::DenseMap<analysis::ObjectId, Watched> watched_;
};

} // namespace cutidy::driver
