#include "support/source_text.h"

#include "support/files.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Endian.h>

#include <array>

namespace cutidy::support {

SourceText decodeSource(llvm::StringRef bytes) {
  if (bytes.consume_front("\xEF\xBB\xBF"))
    return {.text = bytes.str(), .byteOrderMark = "\xEF\xBB\xBF"};
  const llvm::ArrayRef raw(bytes.data(), bytes.size());
  if (std::string text;
      llvm::hasUTF16ByteOrderMark(raw) && llvm::convertUTF16ToUTF8String(raw, text))
    return {.text = std::move(text),
            .encoding = bytes.front() == '\xFE' ? Encoding::Utf16Big : Encoding::Utf16Little,
            .byteOrderMark = bytes.take_front(2).str()};
  return {.text = bytes.str()};
}

std::string encodeSource(const SourceText &source) {
  if (source.encoding == Encoding::Bytes)
    return source.byteOrderMark + source.text;
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(source.text, units);
  const llvm::endianness order =
      source.encoding == Encoding::Utf16Big ? llvm::endianness::big : llvm::endianness::little;
  std::string bytes = source.byteOrderMark;
  for (const llvm::UTF16 unit : units) {
    std::array<char, 2> pair{};
    llvm::support::endian::write16(pair.data(), unit, order);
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
