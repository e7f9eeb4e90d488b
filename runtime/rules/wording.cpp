#include "runtime/rules/wording.h"

#include <array>
#include <charconv>
#include <cstdlib>
#include <cxxabi.h>
#include <memory>

namespace cutidy::runtime {
namespace {

Note positionOf(Address address, Address start, std::size_t size, Space space) {
  std::string position = "at the start of";
  if (address >= start + size)
    position = bytesText(address - start - size) + " past the end of";
  else if (address != start)
    position = bytesText(address - start) + " into";
  return {concat("the address is ", position, " a block of ", bytesText(size), " of ",
                 describe(space))};
}

/// Strips the `void` return type and the parameters from a demangled kernel name.
std::string_view bareName(std::string_view name) {
  if (name.starts_with("void "))
    name.remove_prefix(name.find(' ') + 1);
  int depth = 0;
  for (std::size_t at = name.size(); name.ends_with(')') && at-- > 0;) {
    depth += static_cast<int>(name[at] == ')') - static_cast<int>(name[at] == '(');
    if (depth == 0)
      return name.substr(0, at);
  }
  return name;
}

} // namespace

std::string bytesText(std::size_t count) {
  return concat(count, count == 1 ? " byte" : " bytes");
}

std::string hexText(std::uint64_t value) {
  std::array<char, 16> digits{};
  char *end = std::to_chars(digits.begin(), digits.end(), value, 16).ptr;
  return "0x" + std::string(digits.data(), end);
}

std::string accessText(const Call &call, const Buffer &buffer) {
  return concat(call.api().name, buffer.reads ? " reads " : " writes ", bytesText(buffer.extent()),
                buffer.reads ? " from" : " to");
}

std::string kernelText(const char *mangledName) {
  if (mangledName == nullptr)
    return "a kernel";
  const std::unique_ptr<char, void (*)(void *)> demangled(
      abi::__cxa_demangle(mangledName, nullptr, nullptr, nullptr), std::free);
  const bool isMangled = demangled && std::string_view(mangledName).starts_with("_Z");
  const std::string_view name = isMangled ? bareName(demangled.get()) : mangledName;
  constexpr std::size_t longest = 80;
  return concat("kernel '", name.substr(0, longest), name.size() > longest ? "...'" : "'");
}

std::vector<Note> historyOf(const Block &block, Address address) {
  if (block.space == Space::Symbol)
    return {{"the address is that of a device variable"}};
  std::vector<Note> notes{positionOf(address, block.start, block.size, block.space)};
  if (block.freed)
    notes.push_back({concat("released here by ", block.released.function), block.released.trace});
  if (block.allocated.trace != nullptr)
    notes.push_back({concat(block.family == registeredFamily ? "registered" : "allocated",
                            " here by ", block.allocated.function),
                     block.allocated.trace});
  return notes;
}

std::vector<Note> historyOf(const Region &region, Address address) {
  if (region.block != nullptr)
    return historyOf(*region.block, address);
  if (region.size == 0)
    return {};
  std::vector<Note> notes{positionOf(address, region.start, region.size, region.space)};
  if (region.allocatedAt != nullptr)
    notes.push_back({"allocated here", region.allocatedAt});
  return notes;
}

} // namespace cutidy::runtime
