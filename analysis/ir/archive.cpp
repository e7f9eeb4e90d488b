#include "analysis/ir/archive.h"

#include <llvm/Support/LEB128.h>

#include <array>
#include <utility>

namespace cutidy::ir {

constexpr std::size_t longestNumber = 10;

void Writer::writeNumber(std::int64_t number) {
  std::array<std::uint8_t, longestNumber> encoded{};
  bytes_.append(encoded.begin(), encoded.begin() + llvm::encodeSLEB128(number, encoded.data()));
}

void Writer::write(const std::string &text) {
  write(text.size());
  bytes_ += text;
}

// A name is spelled out once, and goes by its number after that.
void Writer::write(Name name) {
  const auto [entry, isNew] = names_.try_emplace(name, names_.size());
  write(entry->second);
  if (isNew)
    write(name.str());
}

std::int64_t Reader::readNumber() {
  unsigned length = 0;
  const char *error = nullptr;
  // LLVM would shift too far on a longer run.
  const llvm::StringRef start = rest_.take_front(longestNumber);
  const std::int64_t number =
      llvm::decodeSLEB128(start.bytes_begin(), &length, start.bytes_end(), &error);
  failed_ |= error != nullptr;
  rest_ = rest_.substr(length);
  return number;
}

std::size_t Reader::readLength() {
  const std::int64_t length = readNumber();
  failed_ |= length < 0 || std::cmp_greater(length, rest_.size());
  return failed_ ? 0 : length;
}

llvm::StringRef Reader::readText() {
  const std::size_t length = readLength();
  const llvm::StringRef text = rest_.take_front(length);
  rest_ = rest_.drop_front(length);
  return text;
}

void Reader::read(Name &name) {
  const auto index = static_cast<std::size_t>(readNumber());
  if (index == names_.size())
    names_.emplace_back(readText());
  failed_ |= index >= names_.size();
  name = failed_ ? Name() : names_[index];
}

} // namespace cutidy::ir
