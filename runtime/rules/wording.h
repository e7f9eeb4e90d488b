#pragma once

#include "runtime/calls/call.h"
#include "runtime/shadow/shadow.h"

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

/// The phrases that reports share.
namespace cutidy::runtime {

struct Note {
  std::string message;
  const SavedTrace *trace = nullptr;
};

inline void appendTo(std::string &text, std::string_view part) {
  text += part;
}

void appendTo(std::string &text, std::integral auto number) {
  text += std::to_string(number);
}

template <class... Parts>
std::string concat(const Parts &...parts) {
  std::string text;
  (appendTo(text, parts), ...);
  return text;
}

/// "1 byte" or "8 bytes".
std::string bytesText(std::size_t count);

std::string hexText(std::uint64_t value);

/// Such as "cudaMemcpy writes 64 bytes to".
std::string accessText(const Call &call, const Buffer &buffer);

/// Such as "kernel 'scale<float>'".
std::string kernelText(const char *mangledName);

/// Notes that say where `address` lies in its block, and where the block was released and
/// allocated.
std::vector<Note> historyOf(const Region &region, Address address);
std::vector<Note> historyOf(const Block &block, Address address);

} // namespace cutidy::runtime
