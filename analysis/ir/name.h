#pragma once

#include <llvm/ADT/DenseMapInfo.h>
#include <llvm/ADT/StringMapEntry.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace cutidy::ir {

/// An interned string. The IR refers to files, types and functions by name, so units from
/// different processes fit together without renumbering.
class Name {
public:
  Name() = default;
  explicit Name(llvm::StringRef text);

  [[nodiscard]] llvm::StringRef text() const { return entry_ != nullptr ? entry_->getKey() : ""; }
  [[nodiscard]] std::string str() const { return text().str(); }
  /// Equal for equal names, but not the same from run to run: never sort by it.
  [[nodiscard]] const void *identity() const { return entry_; }

  explicit operator bool() const { return entry_ != nullptr; }
  bool operator==(const Name &) const = default;

private:
  friend struct llvm::DenseMapInfo<Name>;
  using Entry = llvm::StringMapEntry<bool>;

  const Entry *entry_ = nullptr;
};

} // namespace cutidy::ir

template <>
struct llvm::DenseMapInfo<cutidy::ir::Name> {
  using Name = cutidy::ir::Name;
  using Pointer = DenseMapInfo<const Name::Entry *>;

  static Name wrap(const Name::Entry *entry) {
    Name name;
    name.entry_ = entry;
    return name;
  }
  static Name getEmptyKey() { return wrap(Pointer::getEmptyKey()); }
  static Name getTombstoneKey() { return wrap(Pointer::getTombstoneKey()); }
  static unsigned getHashValue(Name name) { return Pointer::getHashValue(name.entry_); }
  static bool isEqual(Name left, Name right) { return left == right; }
};
