#pragma once

#include "report/document.h"

#include <llvm/Support/Error.h>

namespace cutidy::report {

struct NamedDocument {
  std::string name; ///< For messages.
  Document document;
};

/// One document with all that the parts found, each thing once. Fails unless the shards among them
/// are all those of one job. There is at least one part, and all have the same root.
llvm::Expected<Document> merge(llvm::ArrayRef<NamedDocument> parts);

/// Fails unless the shards among the parts, if there are any, are all those of one job.
llvm::Error checkShards(llvm::ArrayRef<NamedDocument> parts);

} // namespace cutidy::report
