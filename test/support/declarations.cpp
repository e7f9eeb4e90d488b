#include "test/support/declarations.h"

#include "frontend/parse/job.h"
#include "test/support/scratch_folder.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <functional>
#include <utility>

namespace cutidy::test {
namespace {

using namespace clang;

class Describer : public ASTConsumer {
public:
  Describer(ASTContext &context, std::string within, Declarations &found)
      : context_(context), within_(std::move(within)), found_(found) {}

  bool shouldSkipFunctionBody(Decl *function) override {
    return context_.getSourceManager().isInSystemHeader(function->getLocation());
  }
  void HandleTranslationUnit(ASTContext &context) override {
    // Clang cannot lay out a class that has an error.
    if (!context.getDiagnostics().hasErrorOccurred())
      describeAll(*context.getTranslationUnitDecl(), "");
  }

private:
  std::string spell(QualType type) const {
    PrintingPolicy policy = context_.getPrintingPolicy();
    policy.PrintAsCanonical = true;
    return type.getAsString(policy);
  }

  /// Empty unless it is a constant number.
  std::string valueOf(const Expr *expression) const {
    Expr::EvalResult result;
    if (expression == nullptr || expression->isValueDependent() ||
        !expression->getType()->isScalarType() || !expression->EvaluateAsRValue(result, context_))
      return "";
    if (result.Val.isInt())
      return std::to_string(result.Val.getInt().getExtValue());
    return result.Val.isFloat() ? std::to_string(result.Val.getFloat().convertToDouble()) : "";
  }

  void describeFunction(const FunctionDecl &function, std::set<std::string> &facts) const {
    if (function.isTemplated()) {
      if (llvm::none_of(function.parameters(), std::mem_fn(&ParmVarDecl::isParameterPack)))
        for (unsigned count = function.getMinRequiredArguments(); count <= function.getNumParams();
             ++count)
          facts.insert("takes " + std::to_string(count));
      return;
    }
    std::string signature = spell(function.getReturnType()) + " (";
    for (const ParmVarDecl *parameter : function.parameters()) {
      signature += spell(parameter->getType().getCanonicalType().getUnqualifiedType());
      if (parameter->hasDefaultArg())
        signature += " = " + valueOf(parameter->getDefaultArg());
      signature += ", ";
    }
    signature += ")";
    if (const auto *method = dyn_cast<CXXMethodDecl>(&function))
      signature +=
          std::string(method->isConst() ? " const" : "") + (method->isStatic() ? " static" : "");
    facts.insert(signature + (function.isNoReturn() ? " noreturn" : ""));
  }

  void describeLayout(const CXXRecordDecl &record, std::set<std::string> &facts) const {
    record.forallBases([&](const CXXRecordDecl *base) {
      facts.insert("derives from " + base->getQualifiedNameAsString());
      return true;
    });
    // A class with no fields of its own is one whose contents do not matter.
    if (record.field_empty())
      return;
    const CharUnits size = context_.getTypeSizeInChars(context_.getCanonicalTagType(&record));
    facts.insert(std::to_string(size.getQuantity()) + " bytes, " +
                 (record.isTriviallyCopyable() ? "trivial" : "not trivial"));
  }

  void describe(const NamedDecl &declaration, const std::string &name) {
    std::set<std::string> &facts = found_[name];
    facts.insert("declared");
    if (const auto *function = dyn_cast<FunctionDecl>(&declaration)) {
      describeFunction(*function, facts);
    } else if (const auto *record = dyn_cast<CXXRecordDecl>(&declaration)) {
      if (!record->isTemplated())
        describeLayout(*record, facts);
      describeAll(*record, name + "::");
    } else if (const auto *enumerator = dyn_cast<EnumConstantDecl>(&declaration)) {
      facts.insert("is " + std::to_string(enumerator->getInitVal().getExtValue()));
    } else if (declaration.isTemplated()) {
      return;
    } else if (const auto *field = dyn_cast<FieldDecl>(&declaration)) {
      facts.insert(spell(field->getType()) + " at " +
                   std::to_string(context_.getFieldOffset(field) / 8));
    } else if (const auto *variable = dyn_cast<VarDecl>(&declaration)) {
      facts.insert(spell(variable->getType()) + " " + valueOf(variable->getInit()));
    } else if (const auto *alias = dyn_cast<TypedefNameDecl>(&declaration)) {
      facts.insert("stands for " + spell(alias->getUnderlyingType()));
    }
  }

  /// What a class may equally well leave implicit, and what only mentions a name.
  static bool saysNothing(const Decl &declaration) {
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&declaration))
      return constructor->isCopyOrMoveConstructor();
    if (const auto *method = dyn_cast<CXXMethodDecl>(&declaration))
      return isa<CXXDestructorDecl>(method) || method->isCopyAssignmentOperator() ||
             method->isMoveAssignmentOperator();
    if (const auto *record = dyn_cast<CXXRecordDecl>(&declaration))
      return !record->isThisDeclarationADefinition();
    return isa<UsingDirectiveDecl, UsingDecl, UnresolvedUsingValueDecl, CXXDeductionGuideDecl>(
        declaration);
  }

  bool isWanted(const Decl &declaration) const {
    const SourceManager &sources = context_.getSourceManager();
    return !declaration.isImplicit() && !saysNothing(declaration) &&
           declaration.getAccess() != AS_private && declaration.getAccess() != AS_protected &&
           sources.getFilename(sources.getExpansionLoc(declaration.getLocation()))
               .contains(within_);
  }

  /// Without the template's parameters, whose names are free.
  static std::string nameOf(const NamedDecl &declaration) {
    if (isa<CXXConstructorDecl>(declaration))
      return "(constructor)";
    if (isa<CXXDestructorDecl>(declaration))
      return "(destructor)";
    return isa<CXXConversionDecl>(declaration) ? "(conversion)" : declaration.getNameAsString();
  }

  /// Programs do not spell these out. OpenCV puts a date into the last.
  static bool isTransparent(const NamespaceDecl &space) {
    return space.isInline() || space.isAnonymousNamespace() ||
           space.getName().starts_with("dnn4_v");
  }

  void describeAll(const DeclContext &parent, const std::string &scope) {
    for (const Decl *child : parent.decls()) {
      if (const auto *linkage = dyn_cast<LinkageSpecDecl>(child))
        describeAll(*linkage, scope);
      if (const auto *pattern = dyn_cast<TemplateDecl>(child))
        child = pattern->getTemplatedDecl();
      const auto *named = dyn_cast_or_null<NamedDecl>(child);
      if (named == nullptr || !isWanted(*named))
        continue;
      const std::string name =
          named->isOutOfLine() ? named->getQualifiedNameAsString() : scope + nameOf(*named);
      if (const auto *space = dyn_cast<NamespaceDecl>(named))
        describeAll(*space, isTransparent(*space) ? scope : name + "::");
      else if (const auto *enumeration = dyn_cast<EnumDecl>(named))
        describeAll(*enumeration, enumeration->isScoped() ? name + "::" : scope);
      else
        describe(*named, name);
    }
  }

  ASTContext &context_;
  std::string within_;
  Declarations &found_;
};

struct DescribeAction : ASTFrontendAction {
  std::string within;
  Declarations found;

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                 StringRef /*file*/) override {
    return std::make_unique<Describer>(compiler.getASTContext(), within, found);
  }
};

} // namespace

Parsed parseDeclarations(const std::string &source, const std::vector<std::string> &flags,
                         const std::string &within) {
  const ScratchFolder folder;
  folder.write("probe.cu", source);
  const std::string resources = CUTIDY_BUILD_DIR "/lib/cutidy";
  const frontend::Toolkit toolkit = llvm::cantFail(frontend::findInstalledToolkit(""));
  std::vector<std::string> words = frontend::clangArguments(
      {.file = folder.path("probe.cu")}, {.toolkit = toolkit, .resources = resources});
  llvm::append_range(words, flags);
  std::vector<const char *> arguments(words.size());
  llvm::transform(words, arguments.begin(), [](const std::string &word) { return word.c_str(); });

  DiagnosticOptions options;
  // The driver's only complaint is that the toolkit is newer than Clang.
  CompilerInstance compiler(createInvocation(
      arguments, {.Diags = CompilerInstance::createDiagnostics(
                      *llvm::vfs::getRealFileSystem(), options, new IgnoringDiagConsumer)}));
  compiler.getFrontendOpts().SkipFunctionBodies = true;
  compiler.getFrontendOpts().DisableFree = false;
  std::string errors;
  llvm::raw_string_ostream stream(errors);
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(new TextDiagnosticPrinter(stream, compiler.getDiagnosticOpts()));
  DescribeAction action;
  action.within = within;
  compiler.ExecuteAction(action);
  return {std::move(action.found), errors};
}

} // namespace cutidy::test
