#include "frontend/parse/pinned_macros.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

namespace cutidy::frontend {
namespace {

class MacroPinner : public clang::PPCallbacks {
public:
  MacroPinner(clang::Preprocessor &preprocessor, llvm::ArrayRef<std::string> names)
      : preprocessor_(preprocessor), names_(names) {}

  void MacroDefined(const clang::Token &token,
                    const clang::MacroDirective * /*directive*/) override {
    clang::IdentifierInfo *name = token.getIdentifierInfo();
    if (!llvm::is_contained(names_, name->getName()))
      return;
    const auto [first, isNew] = firsts_.try_emplace(name, preprocessor_.getMacroInfo(name));
    if (isNew)
      return;
    if (first->second != nullptr)
      preprocessor_.appendDefMacroDirective(name, first->second, token.getLocation());
    else
      preprocessor_.appendMacroDirective(name, new (preprocessor_.getPreprocessorAllocator())
                                                   clang::UndefMacroDirective(token.getLocation()));
  }

  void MacroUndefined(const clang::Token &token, const clang::MacroDefinition & /*definition*/,
                      const clang::MacroDirective * /*directive*/) override {
    firsts_.try_emplace(token.getIdentifierInfo(), nullptr);
  }

private:
  clang::Preprocessor &preprocessor_;
  llvm::ArrayRef<std::string> names_;
  llvm::DenseMap<const clang::IdentifierInfo *, clang::MacroInfo *> firsts_;
};

} // namespace

void pinMacros(clang::Preprocessor &preprocessor, llvm::ArrayRef<std::string> names) {
  if (!names.empty())
    preprocessor.addPPCallbacks(std::make_unique<MacroPinner>(preprocessor, names));
}

} // namespace cutidy::frontend
