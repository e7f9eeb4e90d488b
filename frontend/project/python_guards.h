#pragma once

#include <llvm/ADT/StringMap.h>

#include <optional>
#include <string>

namespace cutidy::frontend {

/// Finds the extensions whose Python wrappers make a tensor's device current, as with
/// `with torch.cuda.device(x.device):`. Their operators need no guard of their own.
class PythonGuards {
public:
  struct Guard {
    std::string file;
    unsigned line = 0;
  };

  /// The first such line in the package that `folder` is part of. That is the folder of the nearest
  /// `setup.py` or `pyproject.toml`, or else `root`.
  const std::optional<Guard> &find(llvm::StringRef folder, llvm::StringRef root);

private:
  llvm::StringMap<std::optional<Guard>> packages_;
};

} // namespace cutidy::frontend
