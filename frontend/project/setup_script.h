#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cutidy::frontend {

/// The `-D`, `-U` and `-std` flags that the text of a `setup.py` spells out for a CUDA build on
/// Linux, in order. Those that PyTorch adds come first.
std::vector<std::string> flagsInSetupScript(llvm::StringRef text);

} // namespace cutidy::frontend
