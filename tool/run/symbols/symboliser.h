#pragma once

#include "report/finding.h"
#include "runtime/protocol/event.h"
#include "tool/run/symbols/variable.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cutidy::tool {

/// A symbolised stack frame. An inlined call gets a frame of its own.
struct SourceFrame {
  std::string module;
  std::string function;      ///< Empty if the module does not say.
  report::Location location; ///< Without a file if the module has no debug information.
  bool optimised = true;     ///< Also true if unknown.
};

/// Reads the symbols and debug information of a program that ran. This is done in the launcher,
/// since the program may be about to crash and should not have to load LLVM.
class Symboliser {
public:
  Symboliser();
  ~Symboliser();
  Symboliser(const Symboliser &) = delete;
  Symboliser &operator=(const Symboliser &) = delete;

  std::vector<SourceFrame> symbolise(const runtime::Stack &stack);

  /// The variable that holds `buffer`. `stack` must have been captured while the buffer was alive.
  std::optional<Variable> findVariable(const runtime::HostBuffer &buffer,
                                       const runtime::Stack &stack);

private:
  class Module;

  Module &moduleAt(const std::string &path);

  std::map<std::string, std::unique_ptr<Module>> modules_;
};

} // namespace cutidy::tool
