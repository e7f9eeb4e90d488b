#include "frontend/lower/guessed_types.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>
#include <clang/AST/TemplateBase.h>

namespace cutidy::frontend {

using namespace clang;

bool isGuessed(QualType type) {
  if (type.isNull())
    return false;
  if (const auto *alias = type->getAs<TypedefType>())
    return alias->getDecl()->isInvalidDecl() || isGuessed(alias->desugar());
  if (const auto *array = type->getAsArrayTypeUnsafe())
    return isGuessed(array->getElementType());
  const auto *instance = type->getAs<TemplateSpecializationType>();
  return instance != nullptr &&
         llvm::any_of(instance->template_arguments(), [](const TemplateArgument &argument) {
           return argument.getKind() == TemplateArgument::Type && isGuessed(argument.getAsType());
         });
}

bool involvesGuessed(const Stmt *expression) {
  llvm::SmallVector<const Stmt *> pending = {expression};
  while (!pending.empty())
    if (const auto *part = dyn_cast_or_null<Expr>(pending.pop_back_val())) {
      if (isGuessed(part->getType()))
        return true;
      llvm::append_range(pending, part->children());
    }
  return false;
}

bool hasDroppedBase(QualType type, const SourceMap &sources) {
  const RecordDecl *record = type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  record = record != nullptr ? record->getDefinition() : nullptr;
  return record != nullptr &&
         sources.hasError({record->getBeginLoc(), record->getBraceRange().getBegin()});
}

bool hasGuessedLayout(QualType type, const SourceMap &sources) {
  if (isGuessed(type))
    return true;
  const RecordDecl *record = type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  record = record != nullptr ? record->getDefinition() : nullptr;
  if (record == nullptr || sources.isLibrary(record))
    return false;
  const auto isGuessedPart = [&](QualType part) { return hasGuessedLayout(part, sources); };
  const auto *cxx = dyn_cast<CXXRecordDecl>(record);
  return record->isInvalidDecl() || hasDroppedBase(type, sources) ||
         llvm::any_of(record->fields(),
                      [&](auto *field) { return isGuessedPart(field->getType()); }) ||
         (cxx != nullptr && llvm::any_of(cxx->bases(), [&](const auto &base) {
            return isGuessedPart(base.getType());
          }));
}

} // namespace cutidy::frontend
