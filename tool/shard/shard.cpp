#include "tool/shard/shard.h"

#include "support/errors.h"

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

} // namespace cutidy::tool
