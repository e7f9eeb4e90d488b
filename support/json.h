#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/JSON.h>

namespace cutidy::support {

/// Like `llvm::json::parse`, but nesting deep enough to overflow the stack is an error.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text);

} // namespace cutidy::support
