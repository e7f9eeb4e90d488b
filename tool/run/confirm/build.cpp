#include "tool/run/confirm/build.h"

#include "frontend/commands/toolkit.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/paths.h"
#include "tool/base/workers.h"
#include "tool/run/launch/child.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/Threading.h>

namespace cutidy::tool {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

struct Library {
  StringRef header; ///< A prefix of the header's name.
  StringRef flags;
};

constexpr auto libraries = std::to_array<Library>({
    {"cublasLt", "-lcublasLt"},
    {"cublas", "-lcublas"},
    {"cuda.h", "-lcuda"},
    {"cufft", "-lcufft"},
    {"curand.h", "-lcurand"},
    {"cusolver", "-lcusolver"},
    {"cusparse", "-lcusparse"},
    {"npp", "-lnppc -lnpps -lnppial -lnppicc -lnppidei -lnppif -lnppig -lnppim -lnppist -lnppisu "
            "-lnppitc"},
    {"nvrtc", "-lnvrtc"},
});

std::string textOf(const std::string &path) {
  return llvm::expectedToOptional(support::readFile(path)).value_or("");
}

bool isSource(StringRef path) {
  return llvm::is_contained({".cu", ".cpp", ".cc", ".cxx", ".c"}, llvm::sys::path::extension(path));
}

bool hasMain(const std::string &path) {
  return llvm::Regex("^[[:blank:]]*((int|auto|void)[[:blank:]]+)?main[[:space:]]*\\(",
                     llvm::Regex::Newline)
      .match(textOf(path));
}

/// The sources below a folder. Skips hidden folders, and CMake build folders, whose compiler probes
/// define `main`.
std::vector<std::string> sourcesIn(const std::string &folder) {
  std::vector<std::string> sources;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error, false), end; entry != end && !error;
       entry.increment(error)) {
    const std::string &path = entry->path();
    if (llvm::sys::path::filename(path).starts_with(".") || fs::exists(path + "/CMakeCache.txt"))
      entry.no_push();
    else if (isSource(path))
      sources.push_back(path);
  }
  llvm::sort(sources);
  return sources;
}

/// Adds the `-l` flags for the CUDA headers that `path` includes, recursing into the headers that
/// are found relative to it.
void addLibraries(const std::string &path, std::vector<std::string> &seen,
                  std::vector<std::string> &flags) {
  if (llvm::is_contained(seen, path))
    return;
  seen.push_back(path);
  const std::string text = textOf(path);
  const llvm::Regex include("^[[:blank:]]*#[[:blank:]]*include[[:blank:]]*[<\"]([^>\"]+)");
  for (const StringRef line : llvm::split(text, '\n')) {
    llvm::SmallVector<StringRef> parts;
    if (!line.contains("include") || !include.match(line, &parts))
      continue;
    const std::string local = support::realPath(parts[1], llvm::sys::path::parent_path(path));
    if (fs::exists(local))
      addLibraries(local, seen, flags);
    else
      for (const Library &library : libraries)
        if (parts[1].starts_with(library.header) && !llvm::is_contained(flags, library.flags))
          flags.push_back(library.flags.str());
  }
}

std::vector<std::string> commandFor(const Program &program, const BuildSettings &settings) {
  std::vector<std::string> command{settings.nvcc,       "-g", "-lineinfo",
                                   "--extended-lambda", "-o", program.path};
  llvm::append_range(command, program.sources);
  const auto isGiven = [&](StringRef option) {
    return llvm::any_of(program.flags,
                        [&](StringRef flag) { return flag.ltrim('-').starts_with(option); });
  };
  if (settings.hostDevice && !isGiven("cudart"))
    command.emplace_back("-cudart=shared");
  if (!settings.hostDevice && !isGiven("arch") && !isGiven("gencode") && !isGiven("gpu-arch"))
    command.emplace_back("-arch=native");
  llvm::append_range(command, program.flags);
  std::vector<std::string> seen;
  std::vector<std::string> needed;
  for (const std::string &source : program.sources)
    addLibraries(source, seen, needed);
  for (const std::string &flags : needed)
    for (const StringRef flag : llvm::split(flags, ' '))
      command.push_back(flag.str());
  return command;
}

/// Runs nvcc. Returns what went wrong, or an empty string on success.
std::string build(const Program &program, const BuildSettings &settings) {
  for (const std::string &source : program.sources)
    if (source.find_first_of("\"$`\\\n") != std::string::npos)
      return "nvcc would let a shell expand the name '" + source + "'";
  llvm::Expected<Ending> ending = runChild({commandFor(program, settings), {}, Streams::Captured});
  if (!ending)
    return llvm::toString(ending.takeError());
  if (ending->status == 0)
    return "";
  for (const StringRef line : llvm::split(ending->output, '\n'))
    if (line.contains("error") || line.contains("fatal") || line.contains("cannot find") ||
        line.contains("undefined reference"))
      return "nvcc fails: " + line.trim().str();
  return "nvcc fails with status " + std::to_string(ending->status);
}

} // namespace

llvm::Expected<std::string> findNvcc(StringRef cudaPath) {
  llvm::Expected<frontend::Toolkit> toolkit = frontend::findInstalledToolkit(cudaPath);
  if (!toolkit)
    return toolkit.takeError();
  if (!fs::can_execute(toolkit->root + "/bin/nvcc"))
    return support::failure("the toolkit at '" + toolkit->root + "' has no nvcc");
  return toolkit->root + "/bin/nvcc";
}

llvm::Expected<std::vector<Program>> findPrograms(llvm::ArrayRef<std::string> paths) {
  std::vector<Program> programs;
  for (const std::string &given : paths) {
    const std::string path = support::realPath(given);
    if (!fs::exists(path))
      return support::failure("'" + given + "' does not exist");
    std::vector<std::string> mains;
    std::vector<std::string> shared;
    for (const std::string &source : fs::is_directory(path) ? sourcesIn(path) : std::vector{path})
      (hasMain(source) ? mains : shared).push_back(source);
    if (mains.empty())
      return support::failure("'" + given + "' has no main function; build the program yourself, " +
                              "and name it with --program");
    for (const std::string &main : mains) {
      programs.push_back({.sources = {main}});
      llvm::append_range(programs.back().sources, shared);
    }
  }
  return programs;
}

void buildAll(llvm::MutableArrayRef<Program> programs, const BuildSettings &settings) {
  for (auto [index, program] : llvm::enumerate(programs))
    program.path = settings.folder + "/program" + std::to_string(index);
  runInWorkers(
      programs.size(), {llvm::hardware_concurrency(settings.jobs).compute_thread_count()},
      [&](std::size_t index) { return build(programs[index], settings); },
      [&](std::size_t index, llvm::Expected<std::string> failure) {
        programs[index].failure = failure ? *failure : llvm::toString(failure.takeError());
      });
}

} // namespace cutidy::tool
