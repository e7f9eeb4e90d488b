#include "tool/parsing/shard.h"

#include "support/errors.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::tool {

llvm::Expected<Shard> Shard::parse(llvm::StringRef text) {
  const auto [index, count] = text.split('/');
  Shard shard;
  if (index.getAsInteger(10, shard.index) || count.getAsInteger(10, shard.count) ||
      shard.count == 0)
    return support::failure("'" + text + "' is not a shard such as 2/4");
  if (shard.index == 0 || shard.index > shard.count)
    return support::failure("there is no shard " + index + "; they go from 1 to " + count);
  return shard;
}

// Neighbouring files share precompiled headers, so each shard takes a contiguous range. Files with
// CUDA take far longer than plain ones, so the two kinds are divided separately.
std::vector<ChosenFile> Shard::shareOf(llvm::ArrayRef<ChosenFile> files,
                                       frontend::Project &project) const {
  llvm::StringMap<bool> isOwn;
  const auto deal = [&](llvm::function_ref<bool(const ChosenFile &)> isOfKind) {
    const auto kind =
        llvm::to_vector(llvm::make_pointer_range(llvm::make_filter_range(files, isOfKind)));
    for (const auto [position, file] : llvm::enumerate(kind))
      isOwn[file->path] = has(position, kind.size());
  };
  deal([](const ChosenFile &file) { return file.round == 0 && file.usesCuda; });
  deal([](const ChosenFile &file) { return file.round == 0 && !file.usesCuda; });
  // A standby (see `ChosenFile::round`) goes to the shard of a file that may include it, since it
  // then need not be parsed alone.
  for (const ChosenFile &file : files)
    if (file.round == 0)
      for (const std::string &part : project.plan(file.path).closure.files)
        isOwn.try_emplace(part, isOwn.lookup(file.path));
  deal([&](const ChosenFile &file) { return !isOwn.contains(file.path); });

  std::vector<ChosenFile> share;
  llvm::copy_if(files, std::back_inserter(share),
                [&](const ChosenFile &file) { return isOwn.lookup(file.path); });
  return share;
}

} // namespace cutidy::tool
