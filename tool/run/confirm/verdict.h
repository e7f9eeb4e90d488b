#pragma once

#include "report/finding.h"
#include "report/sources.h"
#include "tool/run/launch/session.h"

#include <llvm/ADT/ArrayRef.h>

#include <cstdint>

namespace cutidy::tool {

/// A run can show that a mistake happens, never that it cannot.
enum class Verdict : std::uint8_t { Confirmed, NotReproduced, NotReached, NotCheckable };

llvm::StringRef nameOf(Verdict verdict);

struct Judgement {
  Verdict verdict = Verdict::NotCheckable;
  const Report *evidence = nullptr; ///< For a finding that is confirmed.
  std::string reason;
};

/// Gives a lint finding its verdict. The runs must have had `traceCalls` set.
Judgement judge(const report::Finding &finding, llvm::ArrayRef<const RunResult *> runs,
                report::Sources &sources);

/// The same line, whatever the columns.
bool sameLine(const report::Location &left, const report::Location &right);

} // namespace cutidy::tool
