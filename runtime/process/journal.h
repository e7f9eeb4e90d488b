#pragma once

#include "runtime/protocol/event.h"
#include "runtime/protocol/session.h"

#include <string>

namespace cutidy::runtime {

/// This process's connection to the session folder (see protocol/session.h). It keeps no file
/// descriptor open, since the program could close it.
class Journal {
public:
  explicit Journal(const std::string &folder);

  /// Null if the folder is not a live session's.
  [[nodiscard]] Tally *tally() const { return tally_; }

  void append(const Event &event) const;

private:
  std::string path_;
  Tally *tally_ = nullptr;
};

} // namespace cutidy::runtime
