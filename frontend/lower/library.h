#pragma once

#include "analysis/ir/unit.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>

#include <string>

/// What the lowering knows of the standard library and Thrust.
namespace cutidy::frontend {

/// Qualified, without template arguments or inline namespaces: "std::vector::data".
std::string plainName(const clang::NamedDecl *declaration);

/// The first template argument, or a null type.
clang::QualType templateArgument(const clang::RecordDecl *record, unsigned index);

struct ModelledClass {
  ir::TypeKind kind = ir::TypeKind::Record;
  clang::QualType element;
  clang::QualType deleter;
  contracts::Space storage = contracts::Space::Unknown;
};

ModelledClass classify(const clang::RecordDecl *record);

/// Thin library code that is cheaper to follow than to model, such as `std::array` and `std::pair`.
bool isFollowed(const clang::NamedDecl *declaration);

/// Whether an algorithm of Thrust's or of the standard library is told where to run.
bool hasPolicy(const clang::CallExpr *call);

/// The constructor that a call such as `emplace_back` or `make_shared` ends in.
const clang::CXXConstructorDecl *forwardedConstructor(const clang::CallExpr *call);

/// The only `operator()` that a class has or has instantiated.
const clang::CXXMethodDecl *soleCallOperator(const clang::CXXRecordDecl *record);

} // namespace cutidy::frontend
