#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace cutidy::frontend {

/// Limits how many instantiations of one template are lowered. Tuned code has hundreds of large
/// ones, which differ little in what they do with memory. Once a template has used up its budget of
/// instructions, only a few more instantiations, with new types, are lowered.
class InstanceBudget {
public:
  /// Whether `function` should be lowered. Always true if it is not a template instantiation.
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
