#include "support/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace cutidy::support {
namespace {

bool isControl(llvm::UTF32 character) {
  return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
         (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

} // namespace

std::string counted(std::size_t count, llvm::StringRef noun) {
  return std::to_string(count) + " " + noun.str() + (count == 1 ? "" : "s");
}

std::string listed(llvm::ArrayRef<std::string> items, std::size_t limit) {
  std::string text = llvm::join(items.take_front(limit), ", ");
  if (items.size() > limit)
    text += " and " + std::to_string(items.size() - limit) + " more";
  return text;
}

std::string harmless(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    const llvm::UTF8 *next = text.bytes_begin();
    llvm::UTF32 character = 0;
    const bool valid = llvm::convertUTF8Sequence(&next, text.bytes_end(), &character,
                                                 llvm::strictConversion) == llvm::conversionOK;
    const std::size_t length = valid ? next - text.bytes_begin() : 1;
    result += valid && !isControl(character) ? text.take_front(length) : "\uFFFD";
    text = text.drop_front(length);
  }
  return result;
}

} // namespace cutidy::support
