#pragma once

#include <llvm/ADT/SmallSet.h>

#include <cstdint>

namespace cutidy::ir {

/// Limits the work spent on the instantiations of one template. Tuned code has hundreds of large
/// ones, which differ little in what they do with memory. The front end charges it for the
/// instructions that it lowers, and the driver for the steps that it interprets.
class InstanceBudget {
public:
  /// Whether to take one more instantiation. Once `limit` is spent, only a few with a new
  /// `signature` are taken, since other types can make other faults.
  bool admits(std::uint64_t signature, std::size_t limit) {
    constexpr std::size_t mostSignatures = 4;
    const bool isNew = signatures_.size() < mostSignatures && signatures_.insert(signature).second;
    return isNew || spent_ <= limit;
  }
  void charge(std::size_t work) { spent_ += work; }

private:
  std::size_t spent_ = 0;
  llvm::SmallSet<std::uint64_t, 4> signatures_;
};

} // namespace cutidy::ir
