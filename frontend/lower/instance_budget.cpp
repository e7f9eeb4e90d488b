#include "frontend/lower/instance_budget.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>

namespace cutidy::frontend {
namespace {

const clang::FunctionDecl *patternOf(const clang::FunctionDecl &function) {
  return function.isTemplateInstantiation() ? function.getTemplateInstantiationPattern() : nullptr;
}

} // namespace

bool InstanceBudget::admits(const clang::FunctionDecl &function) {
  constexpr std::size_t kernelShare = 2'000;
  constexpr std::size_t hostShare = 4'000;
  constexpr std::size_t mostSignatures = 4;
  const clang::FunctionDecl *pattern = patternOf(function);
  if (pattern == nullptr)
    return true;
  Account &account = accounts_[pattern];
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  const void *signature = method != nullptr
                              ? method->getParent()
                              : function.getType().getCanonicalType().getAsOpaquePtr();
  const bool isNew =
      account.signatures.size() < mostSignatures && account.signatures.insert(signature).second;
  return isNew || account.instructions <=
                      (function.hasAttr<clang::CUDAGlobalAttr>() ? kernelShare : hostShare);
}

void InstanceBudget::charge(const clang::FunctionDecl &function, std::size_t instructions) {
  if (const clang::FunctionDecl *pattern = patternOf(function))
    accounts_[pattern].instructions += instructions;
}

} // namespace cutidy::frontend
