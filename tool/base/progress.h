#pragma once

#include <llvm/ADT/Twine.h>

namespace cutidy::tool {

/// One line on standard error that is rewritten as work goes on, if that is a terminal.
class Progress {
public:
  explicit Progress(bool wanted);
  ~Progress() { show(""); }
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;

  void show(const llvm::Twine &text) const;

private:
  bool shown_;
};

} // namespace cutidy::tool
