#include "frontend/parse/parser.h"

#include "frontend/lower/lower.h"
#include "frontend/parse/observers.h"
#include "frontend/parse/pause.h"
#include "frontend/parse/source_file_system.h"
#include "support/errors.h"
#include "support/paths.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclBase.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>

#include <functional>

namespace cutidy::frontend {
namespace {

/// Skips the function bodies that the analysis has no use for. Clang itself keeps constexpr ones.
class Consumer : public clang::ASTConsumer {
public:
  using Callback = std::function<void(clang::ASTContext &)>;

  Consumer(const ParseJob &job, Callback whenParsed)
      : job_(job), whenParsed_(std::move(whenParsed)) {}

  bool shouldSkipFunctionBody(clang::Decl *decl) override {
    const clang::SourceManager &sources = decl->getASTContext().getSourceManager();
    const clang::SourceLocation at = sources.getExpansionLoc(decl->getLocation());
    if (!sources.isInSystemHeader(at))
      return false;
    const llvm::StringRef file = sources.getFilename(at);
    // The standard library's templates instantiate the user's constructors and deleters.
    if (decl->isTemplated() && file.contains("/c++/"))
      return false;
    // The first two hold `make_cudaExtent`, `make_float2` and their kin.
    return !file.ends_with("/driver_functions.h") && !file.ends_with("/vector_functions.hpp") &&
           !file.ends_with("/cutidy_nvcc.h") && !support::isInsideAny(file, job_.ownSystemFolders);
  }

  void HandleTranslationUnit(clang::ASTContext &context) override { whenParsed_(context); }

private:
  const ParseJob &job_;
  Callback whenParsed_;
};

std::shared_ptr<clang::CompilerInvocation>
makeInvocation(const ParseJob &job, const Environment &environment, ErrorLog &errors) {
  const std::vector<std::string> words = clangArguments(job, environment);
  std::vector<const char *> arguments(words.size());
  llvm::transform(words, arguments.begin(), [](const std::string &word) { return word.c_str(); });
  clang::DiagnosticOptions options;
  return clang::createInvocation(
      arguments, {.Diags = clang::CompilerInstance::createDiagnostics(
                      *llvm::vfs::getRealFileSystem(), options, &errors, /*ShouldOwnClient=*/false),
                  .RecoverOnError = true});
}

/// One run of Clang, and its records.
struct Compilation {
  Compilation(const ParseJob &job, const Environment &environment, const std::string &prefix,
              const Pause *pause = nullptr)
      : job(job), environment(environment), pause(pause),
        invocation(makeInvocation(job, environment, errors)),
        files(llvm::makeIntrusiveRefCnt<SourceFileSystem>(environment, prefix,
                                                          pause != nullptr ? pause->file : "")) {}

  void run(clang::FrontendAction &action) {
    invocation->getFrontendOpts().SkipFunctionBodies = true;
    invocation->getDiagnosticOpts().ShowCarets = false;
    clang::CompilerInstance compiler(invocation);
    compiler.setVirtualFileSystem(files);
    compiler.createDiagnostics(&errors, /*ShouldOwnClient=*/false);
    compiler.ExecuteAction(action);
  }

  std::unique_ptr<clang::ASTConsumer> begin(clang::CompilerInstance &compiler,
                                            Consumer::Callback whenParsed) {
    // No flag adds a folder after the system's without making it a system folder.
    const auto searchLast = [&](llvm::StringRef path, clang::SrcMgr::CharacteristicKind kind) {
      if (const auto folder = compiler.getFileManager().getOptionalDirectoryRef(path))
        compiler.getPreprocessor().getHeaderSearchInfo().AddSystemSearchPath(
            {*folder, kind, /*isFramework=*/false});
    };
    for (const std::string &folder : job.guessedFolders)
      searchLast(folder, clang::SrcMgr::C_User);
    searchLast(environment.resources + "/stand_ins", clang::SrcMgr::C_System);
    watchIncludes(compiler, includes);
    if (pause != nullptr)
      watchForPause(compiler.getPreprocessor(), *files, *pause);
    return std::make_unique<Consumer>(job, std::move(whenParsed));
  }

  /// Not by `-include`, which would first look for a file such as `vector` in the working
  /// directory.
  void includeEarlyHeaders(clang::Preprocessor &preprocessor) const {
    std::string text = preprocessor.getPredefines();
    for (const std::string &header : job.earlyHeaders)
      text += "#include <" + header + ">\n";
    preprocessor.setPredefines(std::move(text));
  }

  const ParseJob &job;
  const Environment &environment;
  const Pause *pause;
  ErrorLog errors;
  IncludeLog includes;
  std::shared_ptr<clang::CompilerInvocation> invocation;
  llvm::IntrusiveRefCntPtr<SourceFileSystem> files;
};

class LowerAction : public clang::ASTFrontendAction {
public:
  LowerAction(Compilation &compilation, ParsedFile &result)
      : compilation_(compilation), result_(result) {}

protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef /*file*/) override {
    return compilation_.begin(compiler, [this](clang::ASTContext &context) { lower(context); });
  }

  void ExecuteAction() override {
    compilation_.includeEarlyHeaders(getCompilerInstance().getPreprocessor());
    ASTFrontendAction::ExecuteAction();
  }

private:
  void lower(clang::ASTContext &context) {
    std::vector<clang::SourceLocation> locations;
    for (const ErrorLog::Error &error : compilation_.errors.errors())
      if (error.location.isValid())
        locations.push_back(error.location);
    result_.gaps = findGaps(context, compilation_.errors, compilation_.includes);
    result_.unit = lowerUnit(context, locations);
    result_.failure.clear();
  }

  Compilation &compilation_;
  ParsedFile &result_;
};

class PrefixAction : public clang::GeneratePCHAction {
public:
  explicit PrefixAction(Compilation &compilation) : compilation_(compilation) {}

protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef file) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(compilation_.begin(compiler, [](clang::ASTContext &) {}));
    consumers.push_back(GeneratePCHAction::CreateASTConsumer(compiler, file));
    if (!consumers.back())
      return nullptr;
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    compilation_.includeEarlyHeaders(getCompilerInstance().getPreprocessor());
    ASTFrontendAction::ExecuteAction();
  }

private:
  Compilation &compilation_;
};

void usePrefix(const Prefix &prefix, const ParseJob &job, clang::PreprocessorOptions &options) {
  options.ImplicitPCHInclude = prefix.path;
  // The cache has compared the contents of its inputs; Clang would go by their times.
  options.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
  // The prefix has seen these already, and may have changed the macros since.
  options.Macros.clear();
  options.Includes = job.flags.forcedIncludes;
}

} // namespace

llvm::Expected<Environment> findEnvironment(llvm::StringRef cudaPath, llvm::StringRef nvcc) {
  Environment environment{.resources = resourceFolder()};
  if (llvm::Error error = findToolkit(cudaPath, nvcc).moveInto(environment.toolkit))
    return error;
  if (!llvm::sys::fs::exists(environment.resources + "/include/stddef.h"))
    return support::failure("the headers that belong with this program are not in '" +
                            environment.resources + "'; keep its bin and lib folders together");
  ErrorLog errors;
  if (const auto invocation = makeInvocation({.file = "probe.cu"}, environment, errors))
    for (const auto &entry : invocation->getHeaderSearchOpts().UserEntries)
      if (entry.Group != clang::frontend::Angled && llvm::sys::fs::is_directory(entry.Path))
        environment.systemFolders.push_back(support::realPath(entry.Path));
  return environment;
}

ParsedFile parse(const ParseJob &job, const Environment &environment, const Prefix &prefix,
                 const Pause *pause) {
  ParsedFile result{.failure = "Clang could not start"};
  Compilation compilation(job, environment, prefix.path, pause);
  if (compilation.invocation) {
    if (!prefix.path.empty())
      usePrefix(prefix, job, compilation.invocation->getPreprocessorOpts());
    LowerAction action(compilation, result);
    compilation.run(action);
  }
  if (!result.failure.empty() && !compilation.errors.errors().empty())
    result.failure = compilation.errors.errors().front().message;

  compilation.includes.sources.push_back(job.file);
  for (const std::string &source : compilation.includes.sources)
    result.sources.push_back({.path = ir::Name(support::realPath(source)),
                              .digest = compilation.files->digestOf(source)});
  for (const std::string &folder : job.guessedFolders)
    if (llvm::is_contained(compilation.includes.searchFolders, folder))
      result.usedGuesses.push_back(folder);
  result.inputs = compilation.files->inputs();
  llvm::append_range(result.inputs, prefix.inputs);
  return result;
}

Prefix buildPrefix(ParseJob job, const Environment &environment, const std::string &path) {
  job.file = environment.resources + "/dialect/cutidy_prefix.h";
  job.flags.forcedIncludes.clear();
  job.guessedFolders.clear();
  Compilation compilation(job, environment, "");
  if (!compilation.invocation)
    return {};
  compilation.invocation->getFrontendOpts().OutputFile = path;
  compilation.invocation->getLangOpts().PCHInstantiateTemplates = true;
  PrefixAction action(compilation);
  compilation.run(action);
  const bool clean = compilation.errors.errors().empty() && compilation.includes.missing.empty();
  return {.path = clean ? path : "", .inputs = compilation.files->inputs()};
}

} // namespace cutidy::frontend
