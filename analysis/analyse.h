#pragma once

#include "analysis/events.h"

#include "analysis/ending.h"
#include <functional>
#include <memory>

namespace cutidy::analysis {

class EntryMemo;

/// The analysis of one function, with unknown arguments.
struct EntryResult {
  const Routine *entry = nullptr; ///< Null for the observer that is sent each `Source`.
  std::shared_ptr<Observer> observer;
  Ending ending = Ending::Whole;
  bool isRecalled = false; ///< The observer is that of an earlier analysis.
};

using ObserverFactory = std::function<std::unique_ptr<Observer>()>;

/// Analyses every function that can have to do with CUDA's memory, each with its own observer.
/// The results are in the order of the program's functions, whatever `jobs` is.
std::vector<EntryResult> analyse(const Program &program, const ObserverFactory &makeObserver,
                                 unsigned jobs, bool callsCanFail = false,
                                 EntryMemo *memo = nullptr);

} // namespace cutidy::analysis
