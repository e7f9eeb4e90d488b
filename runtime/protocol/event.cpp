#include "runtime/protocol/event.h"

#include <cstring>
#include <type_traits>

namespace cutidy::runtime {
namespace {

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

template <class Archive>
void transfer(Archive &archive, Frame &frame) {
  archive.all(frame.module, frame.address, frame.stackPointer, frame.framePointer);
}

template <class Archive>
void transfer(Archive &archive, Remark &remark) {
  archive.all(remark.message, remark.stack);
}

template <class Archive>
void transfer(Archive &archive, HostBuffer &buffer) {
  archive.all(buffer.address, buffer.module, buffer.bytes, buffer.pointeeBytes, buffer.pointerLost);
}

template <class Archive>
void transfer(Archive &archive, Event &event) {
  archive.all(event.kind, event.check, event.message, event.stack, event.remarks, event.buffer,
              event.counter, event.proviso);
}

/// Serialises or deserialises a value, depending on whether `Medium` is `Writer` or `Reader`.
template <class Medium>
struct Archive : Medium {
  template <class... T>
  void all(T &...values) {
    (one(values), ...);
  }

  template <Number T>
  void one(T &value) {
    auto wide = static_cast<std::uint64_t>(value);
    this->number(wide);
    value = static_cast<T>(wide);
  }

  void one(std::string &value) { this->text(value); }

  template <class T>
  void one(std::vector<T> &values) {
    values.resize(this->length(values.size()));
    for (T &value : values)
      transfer(*this, value);
  }

  template <class T>
  void one(std::optional<T> &value) {
    if (this->length(value ? 1 : 0) != 0)
      transfer(*this, value ? *value : value.emplace());
  }
};

struct Writer {
  std::string bytes;

  void number(const std::uint64_t &value) {
    bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
  }

  std::uint64_t length(std::uint64_t count) {
    number(count);
    return count;
  }

  void text(const std::string &value) {
    number(value.size());
    bytes += value;
  }
};

struct Reader {
  std::string_view rest;
  bool complete = true;

  void number(std::uint64_t &value) {
    value = 0;
    complete = complete && rest.size() >= sizeof value;
    if (!complete)
      return;
    std::memcpy(&value, rest.data(), sizeof value);
    rest.remove_prefix(sizeof value);
  }

  std::uint64_t length(std::uint64_t count) {
    number(count);
    complete = complete && count <= rest.size();
    return complete ? count : 0;
  }

  void text(std::string &value) {
    value = rest.substr(0, length(0));
    rest.remove_prefix(value.size());
  }
};

} // namespace

std::string encode(const Event &event) {
  Archive<Writer> archive;
  Event copy = event;
  transfer(archive, copy);
  return std::move(archive.bytes);
}

std::optional<Event> decode(std::string_view &bytes) {
  Archive<Reader> archive{{.rest = bytes}};
  Event event;
  transfer(archive, event);
  if (!archive.complete)
    return std::nullopt;
  bytes = archive.rest;
  return event;
}

} // namespace cutidy::runtime
