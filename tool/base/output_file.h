#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

/// The file that `-o` names. "-" is standard output.
namespace cutidy::tool {

/// Checks the output path before the work starts: fails if its folder is missing, or if the result
/// would overwrite a source file.
llvm::Error validateOutput(const std::string &path);

llvm::Error writeOutput(const std::string &path, llvm::StringRef text);

} // namespace cutidy::tool
