#include "tool/run/launch/start_failure.h"

#include "support/files.h"
#include "tool/run/launch/machine.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cutidy::tool {
namespace {

using llvm::StringRef;

/// What a program's file says about it.
struct Executable {
  bool isElf = false;
  bool isDynamic = false;
  bool hasStaticRuntime = false;
  bool hasAddressSanitizer = false;
  unsigned cudaMajor = 0; ///< 0 if unknown.
};

unsigned numberAfter(StringRef bytes, StringRef prefix) {
  StringRef rest = bytes.split(prefix).second;
  unsigned number = 0;
  return rest.consumeInteger(10, number) ? 0 : number;
}

Executable inspect(const Child &child) {
  const std::string path =
      llvm::expectedToOptional(findProgram(child.command.front())).value_or("");
  const auto file = llvm::MemoryBuffer::getFile(path, false, false);
  const StringRef bytes = file ? (*file)->getBuffer() : "";
  const auto elf = llvm::expectedToOptional(llvm::object::ELF64LEFile::create(bytes));
  if (!bytes.starts_with(llvm::ELF::ElfMagic) || !elf)
    return {};
  Executable executable{.isElf = true, .cudaMajor = numberAfter(bytes, "libcudart.so.")};
  if (const auto headers = llvm::expectedToOptional(elf->program_headers()))
    executable.isDynamic = llvm::any_of(
        *headers, [](const auto &header) { return header.p_type == llvm::ELF::PT_INTERP; });
  executable.hasAddressSanitizer = bytes.contains("__asan_init");
  // A statically linked CUDA runtime contains this name, which it looks up in the driver.
  executable.hasStaticRuntime = executable.cudaMajor == 0 && bytes.contains("cuGetExportTable");
  if (executable.cudaMajor == 0)
    executable.cudaMajor = numberAfter(bytes, "Cuda compilation tools, release ");
  return executable;
}

std::string problemIn(StringRef line) {
  llvm::SmallVector<StringRef> parts;
  if (llvm::Regex("([^[:space:]]+) => not found").match(line, &parts)) {
    const bool isDriver = parts[1] == "libcuda.so.1";
    return ("it needs " + parts[1] + ", which the loader cannot find; " +
            (isDriver ? "that is the NVIDIA driver"
                      : "install it, or add its folder to LD_LIBRARY_PATH"))
        .str();
  }
  if (llvm::Regex("([^[:space:]]+): version `(.+)' not found \\(required by (.+)\\)")
          .match(line, &parts))
    return (parts[3] + " needs version " + parts[2] + " of " + parts[1] +
            ", which is another release than it was linked with")
        .str();
  if (llvm::Regex("undefined symbol: ([^,[:space:]]+).*\\((.+)\\)").match(line, &parts))
    return (parts[2] + " needs '" + llvm::demangle(parts[1]) +
            "', which no library defines; one is another release than it was linked with")
        .str();
  return line.split("error while loading shared libraries: ").second.str();
}

} // namespace

std::vector<std::string> loaderProblems(const Child &child) {
  // Only the dynamic loader obeys LD_TRACE_LOADED_OBJECTS. Any other program would simply run
  // again.
  if (!inspect(child).isDynamic)
    return {};
  Child listing{{child.command.front()}, child.environment, Streams::Captured};
  for (const char *variable : {"LD_TRACE_LOADED_OBJECTS", "LD_BIND_NOW", "LD_WARN"})
    listing.environment[variable] = "1";
  const Ending ending = llvm::expectedToOptional(runChild(listing)).value_or(Ending{});
  std::vector<std::string> problems;
  // If a library is missing, leave out the undefined symbols, which follow from that.
  const bool lacksLibrary = StringRef(ending.output).contains("not found");
  constexpr std::size_t mostProblems = 5;
  for (const StringRef line : llvm::split(ending.output, '\n'))
    if (std::string problem = problemIn(line); !problem.empty() && problems.size() < mostProblems &&
                                               !llvm::is_contained(problems, problem) &&
                                               !(lacksLibrary && line.contains("undefined symbol")))
      problems.push_back(std::move(problem));
  return problems;
}

std::string explainSilence(const Child &child, bool hostDevice) {
  const Executable executable = inspect(child);
  std::string noCall = "no CUDA call was seen";
  if (executable.hasAddressSanitizer)
    return noCall + "; build the program without AddressSanitizer, which also replaces malloc";
  if (hostDevice && executable.hasStaticRuntime)
    return "the program has its own copy of the CUDA runtime; link it with -cudart shared";
  if (hostDevice && executable.cudaMajor != 0 && executable.cudaMajor != 13)
    return "the program uses CUDA " + std::to_string(executable.cudaMajor) +
           ", and the host device stands in for CUDA 13";
  if (hostDevice)
    return noCall;
  const Driver driver = probeDriver();
  if (driver.version != 0 && driver.version / 1000 < executable.cudaMajor)
    return "the program needs CUDA " + std::to_string(executable.cudaMajor) +
           ", but the NVIDIA driver supports only up to " + versionText(driver.version) +
           "; update the driver";
  if (!driver.problem.empty())
    return driver.problem + "; --device=host checks host code without a GPU";
  return noCall;
}

} // namespace cutidy::tool
