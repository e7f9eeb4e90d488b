#include "frontend/parse/parser.h"

#include "frontend/commands/python_environment.h"
#include "frontend/lower/lower.h"
#include "frontend/parse/compilation.h"
#include "frontend/parse/lazy_reader.h"
#include "frontend/parse/unused_templates.h"
#include "support/errors.h"
#include "support/paths.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>

namespace cutidy::frontend {
namespace {

class LowerAction : public clang::ASTFrontendAction {
public:
  LowerAction(Compilation &compilation, ParsedFile &result)
      : compilation_(compilation), result_(result) {}

protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef /*file*/) override {
    return compilation_.begin(compiler, std::bind_front(&LowerAction::lower, this));
  }

  void ExecuteAction() override {
    readPrefixLazily(getCompilerInstance());
    compilation_.includeAhead(getCompilerInstance(), compilation_.job.earlyHeaders.size());
    ASTFrontendAction::ExecuteAction();
  }

private:
  void lower(clang::ASTContext &context, Consumer &consumer) {
    const std::vector<ErrorLog::Error> &errors = compilation_.errors.errors();
    const std::vector<const clang::Decl *> declarations =
        ownDeclarations(getCompilerInstance(), compilation_.prefix);
    result_.gaps = findGaps(context, declarations, compilation_.errors, compilation_.includes);
    // This comes after the gaps, since an error in a made-up instance is not the project's.
    instantiateUnusedTemplates(getCompilerInstance().getSema(), declarations);
    // A function that includes a missing file lacks some of its code.
    std::vector<clang::SourceLocation> locations = compilation_.includes.missingAt;
    for (const ErrorLog::Error &error : errors)
      if (error.location.isValid())
        locations.push_back(error.location);
    const auto instantiate = [&](const clang::FunctionDecl &function) {
      const std::size_t before = errors.size();
      consumer.instantiate(function);
      return errors.size() == before;
    };
    result_.unit = lowerUnit(
        {context, locations, declarations, instantiate, compilation_.environment.rationsTemplates});
    result_.failure.clear();
  }

  Compilation &compilation_;
  ParsedFile &result_;
};

/// Keeps one inclusion of each header: the first by file and offset, so that the choice does not
/// depend on the order in which they were read.
std::vector<ir::Inclusion> firstOfEach(std::vector<ir::Inclusion> inclusions) {
  std::ranges::sort(inclusions, {}, [](const ir::Inclusion &inclusion) {
    return std::tuple(inclusion.header.text(), inclusion.span.file.text(), inclusion.span.offset);
  });
  const auto repeats = std::ranges::unique(inclusions, {}, &ir::Inclusion::header);
  inclusions.erase(repeats.begin(), repeats.end());
  return inclusions;
}

ParsedFile parseOnce(const ParseJob &job, const Environment &environment, const Prefix &prefix,
                     const Pause *pause) {
  ParsedFile result{.failure = "Clang could not start"};
  Compilation compilation(job, environment, prefix, pause);
  if (compilation.invocation) {
    LowerAction action(compilation, result);
    compilation.run(action);
  }
  if (!result.failure.empty() && !compilation.errors.errors().empty())
    result.failure = compilation.errors.errors().front().message;

  compilation.includes.sources.push_back(job.file);
  Reading reading = compilation.reading();
  std::ranges::sort(reading.sources, {}, [](const Input &source) { return source.path.text(); });
  llvm::sort(reading.usedGuesses);
  result.sources = std::move(reading.sources);
  result.usedGuesses = std::move(reading.usedGuesses);
  result.unit.inclusions = firstOfEach(std::move(reading.inclusions));
  result.visits = std::move(reading.visits);
  result.inputs = std::move(reading.inputs);
  return result;
}

} // namespace

llvm::Expected<Environment> findEnvironment(llvm::StringRef cudaPath, llvm::StringRef nvcc) {
  Environment environment{.resources = resourceFolder(),
                          .pythonFolders = PythonEnvironment::active().includeFolders()};
  if (llvm::Error error = findToolkit(cudaPath, nvcc).moveInto(environment.toolkit))
    return error;
  if (!llvm::sys::fs::exists(environment.resources + "/include/stddef.h"))
    return support::failure("the headers that belong with this program are not in '" +
                            environment.resources + "'; keep its bin and lib folders together");
  for (const char *variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    environment.searchVariables.push_back(llvm::sys::Process::GetEnv(variable).value_or(""));
  ErrorLog errors;
  if (const auto invocation = makeInvocation({.file = "probe.cu"}, environment, errors))
    for (const auto &entry : invocation->getHeaderSearchOpts().UserEntries)
      if (entry.Group != clang::frontend::Angled && llvm::sys::fs::is_directory(entry.Path))
        environment.systemFolders.push_back(support::realPath(entry.Path));
  return environment;
}

ParsedFile parse(const ParseJob &job, const Environment &environment, const Prefix &prefix,
                 const Pause *pause) {
  ParsedFile result = parseOnce(job, environment, prefix, pause);
  if (pause != nullptr)
    return result;
  const auto keepIfBetter = [&](const ParseJob &changed, const Prefix &shared) {
    ParsedFile second = parseOnce(changed, environment, shared, nullptr);
    if (second.failure.empty() && second.gaps.errors < result.gaps.errors)
      std::swap(result, second);
    llvm::append_range(result.inputs, second.inputs);
  };
  if (!result.gaps.forgottenHeaders.empty()) {
    ParseJob completed = job;
    for (const std::string &header : result.gaps.forgottenHeaders)
      completed.preamble +=
          llvm::formatv("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", header);
    keepIfBetter(completed, prefix);
  }
  // Plain C++ code may test whether cuda_runtime.h has been included yet, so reading it early may
  // have caused the errors.
  if (result.gaps.errors != 0 && result.gaps.missingHeaders.empty() &&
      llvm::is_contained(job.earlyHeaders, "cuda_runtime.h")) {
    ParseJob asWritten = job;
    asWritten.earlyHeaders.clear();
    keepIfBetter(asWritten, {});
  }
  return result;
}

} // namespace cutidy::frontend
