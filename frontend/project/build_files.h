#pragma once

#include "frontend/commands/command.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cutidy::frontend {

/// A macro that a build file passes to the compiler.
struct BuildMacro {
  std::string name;
  std::string file;
  unsigned line = 0;
};

/// The first of `names` that a makefile, a CMake list or a `setup.py` defines, in the folder of
/// `source` or one above it, up to `root`. The files are only read, never run.
std::optional<BuildMacro> findBuildMacro(llvm::ArrayRef<std::string> names,
                                         const std::string &source, const std::string &root);

/// The flags that build files spell out. A source may never be built without them.
class Recipes {
public:
  /// The `-D` flags of the first makefile's command that names `source`, as
  /// `nvcc -DDOUBLES main.cu` does, in its folder or one above it.
  std::vector<std::string> macrosFor(const std::string &source, const std::string &root);
  /// The flags of the nearest `setup.py` above `source` that builds a CUDA extension, or null.
  const CommandLine *setupScriptFor(const std::string &source, const std::string &root);
  [[nodiscard]] std::vector<std::string> setupScripts() const;

private:
  using BySource = llvm::StringMap<std::vector<std::string>>;

  const BySource &inFolder(llvm::StringRef folder);

  llvm::StringMap<BySource> folders_;
  std::map<std::string, CommandLine> scripts_; ///< By path. A missing file has no words.
};

} // namespace cutidy::frontend
