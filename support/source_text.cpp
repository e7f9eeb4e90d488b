#include "support/source_text.h"

#include "support/files.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Endian.h>

#include <array>
#include <optional>

namespace cutidy::support {
namespace {

llvm::endianness byteOrder(Encoding encoding) {
  return encoding == Encoding::Utf16Big ? llvm::endianness::big : llvm::endianness::little;
}

std::optional<SourceText> decodeUtf16(llvm::StringRef bytes, Encoding encoding,
                                      std::size_t markSize) {
  llvm::SmallVector<llvm::UTF16> units;
  for (std::size_t at = markSize; at + 1 < bytes.size(); at += 2)
    units.push_back(llvm::support::endian::read16(bytes.substr(at).data(), byteOrder(encoding)));
  SourceText source{.encoding = encoding, .byteOrderMark = bytes.take_front(markSize).str()};
  if (bytes.size() % 2 != 0 || !llvm::convertUTF16ToUTF8String(units, source.text))
    return std::nullopt;
  return source;
}

} // namespace

SourceText decodeSource(llvm::StringRef bytes) {
  if (bytes.consume_front("\xEF\xBB\xBF"))
    return {.text = bytes.str(), .byteOrderMark = "\xEF\xBB\xBF"};

  // Without a mark, UTF-16 shows by the zero byte of its first character, which is ASCII.
  std::optional<SourceText> wide;
  if (bytes.starts_with("\xFF\xFE"))
    wide = decodeUtf16(bytes, Encoding::Utf16Little, 2);
  else if (bytes.starts_with("\xFE\xFF"))
    wide = decodeUtf16(bytes, Encoding::Utf16Big, 2);
  else if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))
    wide = decodeUtf16(bytes, bytes[0] == '\0' ? Encoding::Utf16Big : Encoding::Utf16Little, 0);
  return wide ? std::move(*wide) : SourceText{.text = bytes.str()};
}

std::string encodeSource(const SourceText &source) {
  if (source.encoding == Encoding::Bytes)
    return source.byteOrderMark + source.text;
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(source.text, units);
  std::string bytes = source.byteOrderMark;
  for (const llvm::UTF16 unit : units) {
    std::array<char, 2> pair{};
    llvm::support::endian::write16(pair.data(), unit, byteOrder(source.encoding));
    bytes.append(pair.begin(), pair.end());
  }
  return bytes;
}

llvm::Expected<SourceText> readSource(llvm::StringRef path) {
  llvm::Expected<std::string> bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  return decodeSource(*bytes);
}

} // namespace cutidy::support
