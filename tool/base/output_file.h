#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

/// The file that `-o` names. "-" is standard output.
namespace cutidy::tool {

/// Catches before the work what would lose its result, or overwrite a source with it.
llvm::Error validateOutput(const std::string &path);

llvm::Error writeOutput(const std::string &path, llvm::StringRef text);

} // namespace cutidy::tool
