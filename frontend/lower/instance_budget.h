#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace cutidy::frontend {

/// Tuned code has hundreds of large instances of one template, which differ little in what they do
/// with memory. Once a template has had its share, only a few instances with new types are lowered.
class InstanceBudget {
public:
  /// Always true of a function that is no instance.
  bool admits(const clang::FunctionDecl &function);
  void charge(const clang::FunctionDecl &function, std::size_t instructions);

private:
  struct Account {
    std::size_t instructions = 0;
    llvm::SmallPtrSet<const void *, 4> signatures;
  };

  llvm::DenseMap<const clang::FunctionDecl *, Account> accounts_;
};

} // namespace cutidy::frontend
