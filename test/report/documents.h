#pragma once

#include "report/document.h"
#include "test/support/scratch_folder.h"

#include <llvm/Support/JSON.h>

/// Documents made without a lint, and a way to look into JSON.
namespace cutidy::test {

report::Document documentOf(const ScratchFolder &folder,
                            const std::vector<report::Finding> &findings);

/// Writes `text` to the file. Each `@` in it is taken out, and marks the place of a finding.
report::Document markedDocument(const ScratchFolder &folder, const std::string &name,
                                std::string text);

/// The value at a path such as "runs/0/results". Fails the test if there is none.
llvm::json::Value valueAt(llvm::StringRef json, llvm::StringRef path);
/// A string as it is, and anything else as compact JSON.
std::string textAt(llvm::StringRef json, llvm::StringRef path);
std::size_t sizeAt(llvm::StringRef json, llvm::StringRef path);

} // namespace cutidy::test
