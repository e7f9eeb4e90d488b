#pragma once

#include "analysis/ir/name.h"

#include <string>

/// The IR's names, as the words that stand for them in source text.
namespace cutidy::tool {

struct Words {
  std::string own;   ///< Its class's, for a constructor, a destructor or an operator.
  std::string scope; ///< The innermost class or namespace around it, if any.
};

/// `key` is a linkage name.
Words wordsOfFunction(ir::Name key);

/// `Buffer`, of `gpu::Buffer<float>`, whether that is a type's key or its spelling.
llvm::StringRef lastWordOf(llvm::StringRef qualified);

/// The file that defines the record with this key.
llvm::StringRef fileOfRecord(llvm::StringRef key);

} // namespace cutidy::tool
