#pragma once

#include "analysis/ir/unit.h"
#include "frontend/lower/instance_budget.h"
#include "frontend/lower/lower.h"
#include "frontend/lower/source_map.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/Mangle.h>
#include <llvm/ADT/DenseSet.h>

#include <deque>
#include <memory>

namespace cutidy::frontend {

/// Names the types, globals and functions of a file, and lowers each that is named.
class UnitBuilder {
public:
  explicit UnitBuilder(const ParsedSource &source);

  ir::Unit build() &&;

  ir::Name type(clang::QualType type);
  ir::Name function(const clang::FunctionDecl *declaration);
  ir::Name global(const clang::VarDecl *variable);
  /// The flag that tells whether a static local has been initialised.
  ir::Name guard(const clang::VarDecl *variable);
  /// The same for a field in every file.
  ir::Name fieldName(const clang::FieldDecl *field);

  /// See `ir::FunctionHead::declaredIn`.
  ir::Name declaringHeader(const clang::Decl *declaration);
  [[nodiscard]] bool isFunctor(ir::Name type) const { return functors_.contains(type); }

  /// 0 where it is not known.
  [[nodiscard]] std::int64_t sizeOf(clang::QualType type) const;
  [[nodiscard]] std::int64_t offsetOf(const clang::FieldDecl *field) const;
  [[nodiscard]] std::int64_t offsetOfBase(const clang::CXXRecordDecl *derived,
                                          const clang::CXXRecordDecl *base) const;

  [[nodiscard]] clang::ASTContext &context() const { return context_; }
  SourceMap &sources() { return sources_; }

private:
  void findDefinitions(const clang::Decl *declaration);
  template <class Pattern>
  void findInstances(const Pattern *pattern);
  void queue(const clang::FunctionDecl *declaration, ir::Name key);
  /// False, with a note in the unit, for an instance that its template has no budget left for.
  bool admit(const clang::FunctionDecl &function, ir::Name key);
  /// Returns how many instructions that made.
  std::size_t lowerPending();
  std::string linkageName(const clang::NamedDecl *declaration);
  std::uint64_t layoutOf(clang::QualType type);
  /// What tells a record from others of its name.
  std::string recordKey(clang::QualType canonical, const clang::RecordDecl *record);
  std::string typeKey(clang::QualType canonical);
  void describeRecord(const clang::RecordDecl *record, ir::Type &type);
  clang::QualType soleScalar(clang::QualType type) const;

  const ParsedSource &source_;
  clang::ASTContext &context_;
  SourceMap sources_;
  std::unique_ptr<clang::MangleContext> mangler_;
  ir::Unit unit_;
  llvm::DenseMap<const void *, ir::Name> names_;
  llvm::DenseMap<const clang::RecordDecl *, std::uint64_t> layouts_;
  llvm::DenseSet<ir::Name> functors_;
  InstanceBudget budget_;
  /// Instances of kernels, which are lowered last, each with all that it calls.
  std::deque<const clang::FunctionDecl *> kernels_;
  /// Functions and variables whose code is still to be lowered.
  std::deque<std::pair<const clang::NamedDecl *, ir::Name>> pending_;
};

} // namespace cutidy::frontend
