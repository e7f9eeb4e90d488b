#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <string>

namespace cutidy::support {

/// `Bytes` is UTF-8 or any other superset of ASCII, which needs no conversion.
enum class Encoding : std::uint8_t { Bytes, Utf16Little, Utf16Big };

/// A source file as the parser sees it. Offsets and columns everywhere count bytes of `text`.
struct SourceText {
  std::string text;
  Encoding encoding = Encoding::Bytes;
  std::string byteOrderMark;
};

/// Decodes a file's bytes. The encoding is detected from the byte order mark alone.
SourceText decodeSource(llvm::StringRef bytes);

/// The inverse of `decodeSource`.
std::string encodeSource(const SourceText &source);

llvm::Expected<SourceText> readSource(llvm::StringRef path);

} // namespace cutidy::support
