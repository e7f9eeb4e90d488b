#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace cutidy::support {

/// Runs git in `folder` and returns its output. On failure, the error has the first line of its
/// stderr.
llvm::Expected<std::string> git(llvm::StringRef folder, llvm::ArrayRef<llvm::StringRef> arguments);

} // namespace cutidy::support
