#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>

#include <string>

namespace cutidy::support {

/// An error whose message is shown to the user as it is.
inline llvm::Error failure(const llvm::Twine &message) {
  return llvm::createStringError(message);
}

/// "; did you mean 'x'?" for the nearest of `known`, or nothing if none is near.
std::string didYouMean(llvm::StringRef typed, llvm::ArrayRef<std::string> known);

} // namespace cutidy::support
