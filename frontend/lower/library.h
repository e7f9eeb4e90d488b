#pragma once

#include "analysis/ir/unit.h"
#include "contracts/contract.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>

#include <string>

/// What the lowering knows of the standard library and Thrust.
namespace cutidy::frontend {

/// Qualified, without template arguments or inline namespaces: "std::vector::data".
std::string plainName(const clang::NamedDecl *declaration);

/// The template argument at `index`, or a null type if there is none or it is not a type.
clang::QualType templateArgument(const clang::RecordDecl *record, unsigned index);

/// The `plainName` of the function that a call names, even if overload resolution has not chosen
/// one. Empty for any other callee.
std::string calleeName(const clang::Expr *callee);

/// The built-in contracts of the functions that `code` calls by name. It may be a template's.
std::vector<contracts::Contract> contractsCalledIn(const clang::Stmt *code);

struct ModelledClass {
  ir::TypeKind kind = ir::TypeKind::Record;
  clang::QualType element;
  clang::QualType deleter;
  contracts::Space storage = contracts::Space::Unknown;
};

ModelledClass classify(const clang::RecordDecl *record);

/// Whether the class is Thrust's, in a file where `THRUST_DEVICE_SYSTEM` names a backend that runs
/// on the CPU. A `device_vector` is host memory there.
bool hasHostBackend(const clang::RecordDecl *record);

/// Whether this is thin library code, such as `std::array` and `std::pair`, that is lowered like
/// the project's own because that is simpler than modelling it.
bool isFollowed(const clang::NamedDecl *declaration);

/// Whether the type is a framework's tensor, or a template such as `std::vector` of one.
bool holdsTensor(clang::QualType type);

/// Whether a constructor or an assignment only makes one more handle to a tensor. That is lowered
/// as a copy of the handle's bytes.
bool copiesHandle(const clang::CXXMethodDecl *method);

/// Whether the type is that of an execution policy such as `thrust::device`.
bool isThrustPolicy(clang::QualType type);

/// Whether the call is to a Thrust or standard algorithm with an execution policy as its first
/// argument, as in `thrust::sort(thrust::device, ...)`.
bool hasPolicy(const clang::CallExpr *call);

/// The constructor that a call such as `emplace_back` or `make_shared` forwards its arguments to.
/// Null if none is found, or if the arguments need converting first.
const clang::CXXConstructorDecl *forwardedConstructor(const clang::CallExpr *call);

/// The constructor with which a `std::function` copies or moves `functor` into itself. Null if that
/// is trivial.
const clang::CXXConstructorDecl *functorConstructor(const clang::Expr *functor);

/// A class's `operator()` if it has exactly one, counting each instantiation of a templated one.
/// Otherwise null.
const clang::CXXMethodDecl *soleCallOperator(const clang::CXXRecordDecl *record);

/// Whether it is a variable that the source marks `__device__` or `__constant__`. Clang also marks
/// a `constexpr` variable by itself, but the host may read that.
bool isDeviceVariable(const clang::ValueDecl &named);

} // namespace cutidy::frontend
