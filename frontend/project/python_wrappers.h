#pragma once

#include <llvm/ADT/StringMap.h>

#include <set>
#include <string>

namespace cutidy::frontend {

/// What a package's Python does before it calls an extension's operators, as far as its text shows.
/// Operators go by the names that Python calls them by.
struct PythonWrappers {
  /// The first place, as FILE:LINE, that makes a tensor's device current or is a script's
  /// `set_device`, if any. Other files of the package are likely to be called from there, so it
  /// counts for all operators.
  std::string guard;
  /// Their device is selected by the file that names them, or by autograd for a backward pass.
  std::set<std::string> guarded;
  /// A file that names them, or a wrapper of them, calls `contiguous()`.
  std::set<std::string> givenDenseTensors;
};

class PythonPackages {
public:
  /// Those of the package that `path` is part of. That is the folder of the nearest `setup.py` or
  /// `pyproject.toml` that has other Python, or else `root`.
  const PythonWrappers &find(llvm::StringRef path, llvm::StringRef root);

private:
  llvm::StringMap<PythonWrappers> packages_;
};

} // namespace cutidy::frontend
