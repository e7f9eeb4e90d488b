#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

/// The headers that pip or conda has installed. Folders are only listed: no Python is run.
namespace cutidy::frontend {

class PythonEnvironment {
public:
  /// The one that `VIRTUAL_ENV` or `CONDA_PREFIX` names, or else that of the `python3` on `PATH`.
  static PythonEnvironment active();

  /// The folders that may be CUDA toolkits.
  [[nodiscard]] std::vector<std::string> toolkitRoots() const;
  /// The include folders that an extension is built with: PyTorch's first, then Python's and those
  /// of NVIDIA's libraries. Empty if PyTorch is not installed.
  [[nodiscard]] std::vector<std::string> includeFolders() const;

private:
  [[nodiscard]] std::string pythonHeaders() const;

  std::string prefix_;
  std::vector<std::string> packageFolders_;
};

bool holdsTorch(llvm::StringRef folder);

/// Whether an include folder is that of PyTorch, TensorRT or OpenCV.
bool holdsFramework(llvm::StringRef folder);

/// Whether the PyTorch in an include folder refuses to be compiled as C++17.
bool demandsCxx20(llvm::StringRef folder);

} // namespace cutidy::frontend
