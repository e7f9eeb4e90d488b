#include "tool/reporting/shard_report.h"

#include "analysis/ir/archive.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/Compression.h>

namespace cutidy::tool {

namespace {

namespace zlib = llvm::compression::zlib;

struct Text {
  std::string path; ///< Relative to the root, if the file is inside it.
  std::string bytes;

  static auto members(auto &s) { return std::tie(s.path, s.bytes); }
};

struct Cargo {
  std::string root;
  std::string snapshot; ///< Serialised on its own, so that its paths can be moved as it is read.
  std::vector<Text> texts;

  static auto members(auto &s) { return std::tie(s.root, s.snapshot, s.texts); }
};

std::string buildName() {
  return CUTIDY_VERSION "-" + frontend::frontendVersion().str();
}

/// `packed` is "SIZE BASE64".
std::optional<Cargo> unpack(llvm::StringRef packed) {
  // zlib's maximum compression ratio. A larger claimed size means that the report is damaged.
  constexpr std::size_t largestRatio = 1'032;
  const auto [digits, encoded] = packed.split(' ');
  std::size_t size = 0;
  std::vector<char> compressed;
  llvm::SmallVector<std::uint8_t, 0> bytes;
  if (digits.getAsInteger(10, size) || size / largestRatio > encoded.size() ||
      llvm::errorToBool(llvm::decodeBase64(encoded, compressed)) ||
      llvm::errorToBool(zlib::decompress(
          llvm::arrayRefFromStringRef({compressed.data(), compressed.size()}), bytes, size)))
    return std::nullopt;
  return ir::deserialise<Cargo>(llvm::toStringRef(bytes));
}

/// Replaces the folder `from` by `to` anywhere in `text`, since type keys and compiler flags have
/// paths in the middle.
std::string moved(llvm::StringRef text, llvm::StringRef from, llvm::StringRef to) {
  if (text == from)
    return to.str();
  const std::string folder = from.str() + "/";
  if (from == to || from == "/" || !text.contains(folder))
    return text.str();
  llvm::SmallVector<llvm::StringRef> parts;
  text.split(parts, folder);
  return llvm::join(parts, to.rtrim('/').str() + "/");
}

} // namespace

llvm::Expected<std::string> packShard(const Snapshot &snapshot, const std::string &root) {
  Cargo cargo{.root = root, .snapshot = ir::serialise(snapshot)};
  llvm::DenseSet<ir::Name> seen;
  for (const Source &source : snapshot.sources) {
    for (const frontend::Input &input : source.parsed.sources) {
      if (!seen.insert(input.path).second || input.digest == 0)
        continue;
      Text &text = cargo.texts.emplace_back(Text{report::relativeTo(root, input.path.text())});
      if (llvm::Error error = support::readFile(input.path.text()).moveInto(text.bytes))
        return error;
    }
  }
  const std::string bytes = ir::serialise(cargo);
  llvm::SmallVector<std::uint8_t, 0> compressed;
  zlib::compress(llvm::arrayRefFromStringRef(bytes), compressed);
  return buildName() + " " + std::to_string(bytes.size()) + " " + llvm::encodeBase64(compressed);
}

llvm::Expected<std::optional<JoinedShards>>
joinShards(llvm::ArrayRef<const report::NamedDocument *> shards) {
  JoinedShards joined;
  for (const auto *shard : shards) {
    const auto &[name, document] = *shard;
    const auto [build, packed] = llvm::StringRef(document.shard->parsed).split(' ');
    if (build != buildName())
      return std::nullopt;
    std::optional<Cargo> cargo = unpack(packed);
    std::optional<Snapshot> part;
    if (cargo)
      part = ir::deserialise<Snapshot>(cargo->snapshot, [&](llvm::StringRef text) {
        return moved(text, cargo->root, document.root);
      });
    if (!part)
      return support::failure("'" + name + "' is damaged: its parsed files cannot be read");
    if (shard != shards.front() && (part->contracts != joined.snapshot.contracts ||
                                    part->lineFilter != joined.snapshot.lineFilter))
      return support::failure(
          "'" + name +
          "' was given other contracts, or another line filter, than the shards before it");
    joined.snapshot.add(std::move(*part));
    for (Text &text : cargo->texts)
      if (const auto [known, isNew] = joined.texts.try_emplace(
              support::joinPath(document.root, text.path), std::move(text.bytes));
          !isNew && known->second != text.bytes)
        return support::failure(
            "'" + name +
            "' was made from other sources than the reports before it: they differ in " +
            text.path);
  }
  joined.snapshot.settle();
  return joined;
}

} // namespace cutidy::tool
