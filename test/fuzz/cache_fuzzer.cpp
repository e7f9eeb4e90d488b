// Cache entries: the file with its checksum, and the parsed form inside it.

#include "analysis/ir/archive.h"
#include "frontend/parse/parser.h"
#include "support/files.h"
#include "test/fuzz/harness.h"
#include "tool/cache/cache.h"

namespace cutidy::fuzz {
namespace {

const tool::Cache &cache() {
  static const tool::Cache opened = tool::Cache::open(scratchFolder()).value();
  return opened;
}

std::string sample() {
  const ir::Name name("f");
  const ir::Span span{.file = ir::Name("/a.cu"), .line = 3, .offset = 70'000};
  frontend::ParsedFile parsed;
  parsed.unit.types = {{.key = name, .size = 8, .fields = {{name, name, 4}}, .bases = {name}}};
  parsed.unit.globals = {{.key = name, .span = span, .defined = true}};
  ir::Body body;
  body.locals = {{.name = name}};
  body.code = {{.op = ir::Op::Call, .number = -1, .span = span}};
  body.calls = {{.callee = name, .arguments = {{.value = 2}}}};
  parsed.unit.functions = {ir::Function::make({.key = name}, body)};
  parsed.gaps.missingHeaders = {"b.h"};
  parsed.sources = {{.path = span.file, .digest = ~std::uint64_t{0}}};
  return ir::serialise(parsed);
}

} // namespace

std::vector<std::string> seeds() {
  cache().store("key", sample());
  return {sample(), ir::serialise(frontend::ParsedFile()),
          llvm::cantFail(support::readFile(cache().pathOf("key")))};
}

void check(llvm::StringRef input) {
  if (input.starts_with("key")) {
    llvm::cantFail(support::writeFile(cache().pathOf("key"), input));
    if (const std::optional<std::string> loaded = cache().load("key"))
      require(input.ends_with(*loaded), "an entry gives what it holds");
  }
  const auto parsed = ir::deserialise<frontend::ParsedFile>(input);
  if (!parsed)
    return;
  const std::string bytes = ir::serialise(*parsed);
  const auto again = ir::deserialise<frontend::ParsedFile>(bytes);
  require(again && ir::serialise(*again) == bytes, "what is written reads back the same");
}

} // namespace cutidy::fuzz
