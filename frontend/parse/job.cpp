#include "frontend/parse/job.h"

#include "frontend/commands/standard_library.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

namespace cutidy::frontend {
namespace {

using Words = std::vector<std::string>;

void addEach(Words &words, const char *option, llvm::ArrayRef<std::string> values) {
  for (const std::string &value : values)
    words.insert(words.end(), {option, value});
}

/// The value for `-std`. C and C++ files may share flags, so a standard that belongs to the other
/// language is replaced by the default.
std::string standardOf(const ParseJob &job) {
  static const llvm::Regex c("^(c|gnu)(89|90|99|11|17|18|2x|23)$");
  static const llvm::Regex cxx("^(c|gnu)\\+\\+(98|03|0x|11|1y|14|1z|17|2a|20|2b|23|2c|26)$");
  const bool isC = job.language == Language::C;
  if ((isC ? c : cxx).match(job.flags.standard))
    return job.flags.standard;
  return isC ? "gnu17" : "gnu++17";
}

Words languageArguments(Language language, const Toolkit &toolkit) {
  if (language == Language::C)
    return {"-xc"};
  if (language == Language::Cxx)
    return {"-xc++"};
  // Turn off the driver's own use of the toolkit: it recognises fewer layouts than `findToolkit`.
  return {
      "-xcuda",    "--cuda-host-only", "--cuda-path=" + toolkit.root, "-nocudainc", "-nocudalib",
      "-fgpu-rdc", "-Xclang",          "-target-sdk-version=12.0"};
}

} // namespace

std::vector<LeadingHeader> ParseJob::leadingHeaders() const {
  std::vector<LeadingHeader> headers(earlyHeaders.size());
  for (auto [header, name] : llvm::zip_equal(headers, earlyHeaders))
    header.name = name;
  llvm::append_range(headers, opening);
  return headers;
}

Words clangArguments(const ParseJob &job, const Environment &environment) {
  Words words = {"clang", "-fsyntax-only", "--no-default-config", "-resource-dir",
                 environment.resources, "-std=" + standardOf(job), "-ferror-limit=0",
                 "-fno-spell-checking",
                 // This also silences the errors that are only warnings to nvcc and gcc.
                 "-Wno-everything"};
  if (!job.hasLibraryNamesake)
    words.push_back("--system-header-prefix=" + copiedLibrary.str());
  static const Words standardLibrary = flagsForStandardLibrary();
  llvm::append_range(words, standardLibrary);
  llvm::append_range(words, languageArguments(job.language, environment.toolkit));
  llvm::append_range(words, nvccMacros(job.flags.nvcc, environment.toolkit.version,
                                       job.language == Language::Cuda));
  llvm::append_range(words, job.flags.switches);
  llvm::append_range(words, job.flags.macros);

  const std::string dialect = environment.resources + "/dialect";
  addEach(words, "-iquote", job.flags.quoteFolders);
  addEach(words, "-I", dialect);
  addEach(words, "-I", searchableWith(environment.toolkit, job.flags.userFolders));
  addEach(words, "-isystem", searchableWith(environment.toolkit, job.flags.systemFolders));
  if (job.language == Language::Cuda) {
    addEach(words, "-isystem", environment.resources + "/include/cuda_wrappers");
    addEach(words, "-include", dialect + "/cutidy_nvcc.h");
  }
  // `-isystem /usr/include` would put that folder ahead of the C++ standard library's.
  const std::string &toolkit = environment.toolkit.includeFolder;
  if (toolkit != "/usr/include")
    addEach(words, "-isystem", toolkit);
  if (llvm::sys::fs::is_directory(toolkit + "/cccl"))
    addEach(words, "-isystem", toolkit + "/cccl");
  addEach(words, "-idirafter", job.flags.lateFolders);
  addEach(words, "-idirafter", searchableWith(environment.toolkit, environment.pythonFolders));
  addEach(words, "-imacros", job.flags.macroFiles);
  addEach(words, "-include", job.flags.forcedIncludes);
  words.push_back(job.file);
  return words;
}

llvm::StringRef frontendVersion() {
  return
#include "source_digest.inc"
      ;
}

} // namespace cutidy::frontend
