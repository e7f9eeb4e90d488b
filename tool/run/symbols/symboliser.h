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

/// A call in terms of the source. An inlined call is one too.
struct SourceFrame {
  std::string module;
  std::string function;      ///< Empty if the module does not say.
  report::Location location; ///< Without a file if the module has no debug information.
  bool optimised = true;     ///< Or not known not to be.
};

/// Reads the files of a program that ran. It works here rather than in the program, which may be
/// about to crash and should not have to load LLVM.
class Symboliser {
public:
  Symboliser();
  ~Symboliser();
  Symboliser(const Symboliser &) = delete;
  Symboliser &operator=(const Symboliser &) = delete;

  std::vector<SourceFrame> symbolise(const runtime::Stack &stack);

  /// `stack` was taken while the buffer was alive.
  std::optional<Variable> findVariable(const runtime::HostBuffer &buffer,
                                       const runtime::Stack &stack);

private:
  class Module;

  Module &moduleAt(const std::string &path);

  std::map<std::string, std::unique_ptr<Module>> modules_;
};

} // namespace cutidy::tool
