#pragma once

#include <array>
#include <atomic>
#include <cstdint>

/// A run's folder holds a journal that every process appends events to, and a tally that every
/// process maps. Both are files, so that what they hold outlives a crash.
namespace cutidy::runtime {

inline constexpr const char *sessionVariable = "CUTIDY_SESSION";
inline constexpr const char *cuptiVariable = "CUTIDY_CUPTI";
inline constexpr const char *journalName = "/journal";
inline constexpr const char *tallyName = "/tally";

/// The exit status when nothing could be checked.
inline constexpr int notCheckedStatus = 125;

struct Settings {
  bool hostDevice = false;
  bool verifyReductions = false;
  bool traceCalls = false; ///< Send Reached and Reduction events. Costs a stack trace per call.
};

struct Tally {
  Settings settings;
  std::atomic<std::uint32_t> processesStarted;
  std::atomic<std::uint32_t> countersTaken;
  std::atomic<std::uint64_t> callsChecked;
  std::atomic<std::uint64_t> reductionsVerified;
  std::array<std::atomic<std::uint64_t>, 1U << 14U> repeats;
};

} // namespace cutidy::runtime
