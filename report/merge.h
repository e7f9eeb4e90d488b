#pragma once

#include "report/document.h"

#include <llvm/Support/Error.h>

namespace cutidy::report {

struct NamedDocument {
  std::string name; ///< For messages.
  Document document;
};

/// Merges reports, dropping duplicate findings. Fails as `checkShards` does. `parts` must not be
/// empty, and all must have the same root.
llvm::Expected<Document> merge(llvm::ArrayRef<NamedDocument> parts);

/// Fails unless the shard reports among `parts`, if any, are exactly the full set from one job.
llvm::Error checkShards(llvm::ArrayRef<NamedDocument> parts);

} // namespace cutidy::report
