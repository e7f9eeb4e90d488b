#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace cutidy::support {

/// What git prints when run in `folder`. An error has the first line of its complaint.
llvm::Expected<std::string> git(llvm::StringRef folder, llvm::ArrayRef<llvm::StringRef> arguments);

} // namespace cutidy::support
