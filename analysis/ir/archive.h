#pragma once

#include "analysis/ir/name.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

/// A compact binary form for numbers, strings, names, vectors and structs with `members`.
namespace cutidy::ir {

class Writer {
public:
  void write(Name name);
  void write(const std::string &text);

  template <class T>
  void write(const std::vector<T> &items) {
    write(items.size());
    for (const T &item : items)
      write(item);
  }

  template <class T>
  void write(const T &value) {
    if constexpr (std::is_scalar_v<T>)
      writeNumber(static_cast<std::int64_t>(value));
    else
      std::apply([&](const auto &...member) { (write(member), ...); }, T::members(value));
  }

  std::string take() { return std::move(bytes_); }

private:
  void writeNumber(std::int64_t number);

  std::string bytes_;
  llvm::DenseMap<Name, std::size_t> names_;
};

class Reader {
public:
  explicit Reader(llvm::StringRef bytes) : rest_(bytes) {}

  void read(Name &name);
  void read(std::string &text) { text = readText().str(); }

  template <class T>
  void read(std::vector<T> &items) {
    const std::size_t length = readLength();
    items.reserve(length);
    for (std::size_t left = length; left > 0 && !failed_; --left)
      read(items.emplace_back());
  }

  template <class T>
  void read(T &value) {
    if constexpr (std::is_scalar_v<T>)
      value = static_cast<T>(readNumber());
    else
      std::apply([&](auto &...member) { (read(member), ...); }, T::members(value));
  }

  [[nodiscard]] bool readAll() const { return !failed_ && rest_.empty(); }

private:
  std::int64_t readNumber();
  std::size_t readLength();
  llvm::StringRef readText();

  llvm::StringRef rest_;
  std::vector<Name> names_;
  bool failed_ = false;
};

template <class T>
std::string serialise(const T &value) {
  Writer writer;
  writer.write(value);
  return writer.take();
}

/// Empty if the bytes are cut short or run on.
template <class T>
std::optional<T> deserialise(llvm::StringRef bytes) {
  Reader reader(bytes);
  T value;
  reader.read(value);
  if (!reader.readAll())
    return std::nullopt;
  return value;
}

} // namespace cutidy::ir
