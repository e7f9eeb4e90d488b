#pragma once

#include "analysis/ir/span.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

/// A compact binary form for numbers, strings, names, containers and structs with `members`. It
/// opens with a table of all its names, so that any part can be passed over, or read later.
namespace cutidy::ir {

class Function;

template <class T>
concept Sequence = requires(T items) { items.emplace_back(); };

class Writer {
public:
  Writer() = default;
  /// For digests only: spans inside `origin` are written as distances from its start.
  explicit Writer(const Span &origin) : origin_(origin) {}

  void write(Name name);
  void write(const Span &span);
  void write(const std::string &text);
  void write(const Function *function);

  template <class T>
  void write(const T &value) {
    if constexpr (std::is_scalar_v<T>) {
      writeNumber(static_cast<std::int64_t>(value));
    } else if constexpr (Sequence<T>) {
      write(value.size());
      for (const auto &item : value)
        write(item);
    } else {
      std::apply([&](const auto &...member) { (write(member), ...); }, T::members(value));
    }
  }

  std::string take();
  std::uint64_t digest();

private:
  void writeNumber(std::int64_t number);
  /// Writes `value` prefixed by its length in bytes, so that a reader can skip it.
  template <class T>
  void writeEnclosed(const T &value);

  std::string bytes_;
  std::vector<Name> names_;
  llvm::DenseMap<Name, std::size_t> numbers_;
  llvm::DenseSet<const Function *> functions_;
  Span origin_;
};

class Reader {
public:
  using Names = std::shared_ptr<const std::vector<Name>>;
  using Rewrite = llvm::function_ref<std::string(llvm::StringRef)>;

  /// `rewrite` is applied to each name and string.
  explicit Reader(llvm::StringRef bytes, Rewrite rewrite = {});
  /// Reads a slice of another reader's bytes, using that reader's table of names.
  Reader(llvm::StringRef part, Names names) : rest_(part), names_(std::move(names)) {}

  void read(Name &name);
  void read(std::string &text) { text = rewrite_ ? rewrite_(readText()) : readText().str(); }
  void read(const Function *&function);

  template <class T>
  void read(T &value) {
    if constexpr (std::is_scalar_v<T>) {
      value = static_cast<T>(readNumber());
    } else if constexpr (Sequence<T>) {
      const std::size_t length = readLength();
      value.reserve(length);
      for (std::size_t left = length; left > 0 && !failed_; --left)
        read(value.emplace_back());
    } else {
      std::apply([&](auto &...member) { (read(member), ...); }, T::members(value));
    }
  }

  llvm::StringRef readText();
  [[nodiscard]] const Names &names() const { return names_; }
  [[nodiscard]] bool readAll() const { return !failed_ && rest_.empty(); }

private:
  std::int64_t readNumber();
  std::size_t readLength();

  llvm::StringRef rest_;
  Names names_;
  Rewrite rewrite_;
  bool failed_ = false;
};

template <class T>
std::string serialise(const T &value) {
  Writer writer;
  writer.write(value);
  return writer.take();
}

/// Empty if the bytes are truncated, or if some are left over.
template <class T>
std::optional<T> deserialise(llvm::StringRef bytes, Reader::Rewrite rewrite = {}) {
  Reader reader(bytes, rewrite);
  T value;
  reader.read(value);
  if (!reader.readAll())
    return std::nullopt;
  return value;
}

/// A hash that is stable from run to run, unlike `llvm::hash_combine`. Never 0.
template <class... Parts>
std::uint64_t digestOf(const Parts &...parts) {
  Writer writer;
  (writer.write(parts), ...);
  return writer.digest();
}

} // namespace cutidy::ir
