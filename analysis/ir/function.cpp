#include "analysis/ir/function.h"

#include "analysis/ir/archive.h"

#include <unordered_map>

namespace cutidy::ir {
namespace {

/// The function with this identity. `fill` is called if there is none yet.
const Function *intern(std::uint64_t identity, llvm::function_ref<void(Function &)> fill) {
  static std::mutex mutex;
  // Never destroyed, since freeing all the IR would only delay the exit.
  static auto &pool = *new std::unordered_map<std::uint64_t, Function>();
  const std::scoped_lock lock(mutex);
  const auto [entry, isNew] = pool.try_emplace(identity);
  if (isNew)
    fill(entry->second);
  return &entry->second;
}

} // namespace

const Function *Function::make(FunctionHead head, Body body) {
  Writer writer(head.extent);
  writer.write(head);
  writer.write(body);
  const std::uint64_t digest = writer.digest();
  const std::uint64_t identity = digestOf(digest, head.extent);
  return intern(identity, [&](Function &function) {
    static_cast<FunctionHead &>(function) = std::move(head);
    function.digest_ = digest;
    function.identity_ = identity;
    function.body_ = std::move(body);
  });
}

const Function *Function::read(Reader &reader) {
  std::uint64_t identity = 0;
  std::uint64_t digest = 0;
  reader.read(identity);
  reader.read(digest);
  const llvm::StringRef head = reader.readText();
  const llvm::StringRef body = reader.readText();
  return intern(identity, [&](Function &function) {
    Reader(head, reader.names()).read(static_cast<FunctionHead &>(function));
    function.digest_ = digest;
    function.identity_ = identity;
    function.packed_ = body;
    function.names_ = reader.names();
  });
}

const Body &Function::body() const {
  std::call_once(unpacked_, [&] {
    if (!names_)
      return;
    Reader(packed_, names_).read(body_);
    body_.loops = findLoops(body_);
    std::string().swap(packed_);
  });
  return body_;
}

} // namespace cutidy::ir
