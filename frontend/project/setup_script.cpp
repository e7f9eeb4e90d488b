#include "frontend/project/setup_script.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace cutidy::frontend {
namespace {

/// Whether to take a condition for true. The script is not run, so only one that asks for CUDA
/// itself is, as `if use_cuda:` and `if not SKIP_CUDA_BUILD:` do. Any other is an option that is
/// off, or another platform.
bool holds(llvm::StringRef condition) {
  static const llvm::Regex asksForCuda("cuda|nvcc|gpu|__main__|linux", llvm::Regex::IgnoreCase);
  static const llvm::Regex asksForMore("hip|rocm|debug|version|arch|capab|[<>]",
                                       llvm::Regex::IgnoreCase);
  static const llvm::Regex namesAbsence("skip|no_cuda|disable|without", llvm::Regex::IgnoreCase);
  const bool isNegated =
      condition.starts_with("not ") || condition.contains("!=") || condition.contains(" is None");
  const bool isMet = asksForCuda.match(condition) && !asksForMore.match(condition) &&
                     !namesAbsence.match(condition);
  return isMet != isNegated;
}

/// Adds the flags in one line: strings such as "-DTILE=16", and pairs such as ("WITH_CUDA", None).
void addFlagsIn(llvm::StringRef line, std::vector<std::string> &flags) {
  static const llvm::Regex flag(
      R"(["'](-[DU][A-Za-z_][A-Za-z0-9_]*(=[A-Za-z0-9_.+-]+)?|--?std=[a-z]+\+\+[0-9]+)["'])"
      R"(|\(["']([A-Z_][A-Z0-9_]*)["'], *(None|["']([A-Za-z0-9_.+-]+)["'])\))");
  llvm::SmallVector<llvm::StringRef> parts;
  for (llvm::StringRef rest = line; flag.match(rest, &parts);
       rest = rest.substr(parts[0].end() - rest.begin())) {
    const llvm::StringRef before = line.take_front(parts[0].begin() - line.begin());
    // The same shape follows a function's name in `os.getenv("DEBUG", "0")`, and
    // `"-DWIDTH" + suffix` is only part of a flag.
    if (parts[1].empty() && (before.empty() || !llvm::isAlnum(before.back())))
      flags.push_back("-D" + parts[3].str() + (parts[5].empty() ? "" : "=" + parts[5].str()));
    else if (!parts[1].empty() &&
             !line.substr(before.size() + parts[0].size()).ltrim().starts_with("+"))
      flags.push_back(parts[1].str());
  }
}

} // namespace

std::vector<std::string> flagsInSetupScript(llvm::StringRef text) {
  // Other scripts hand `-D` flags to CMake, and not to a compiler.
  if (!text.contains("CUDAExtension"))
    return {};
  std::vector<std::string> flags = {
      "-DTORCH_API_INCLUDE_EXTENSION_H", "-D__CUDA_NO_HALF_OPERATORS__",
      "-D__CUDA_NO_HALF_CONVERSIONS__", "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
      "-D__CUDA_NO_HALF2_OPERATORS__"};
  struct Branch {
    std::size_t indent = 0;
    bool isTaken = false;
    bool wasAnyTaken = false; ///< This one, or an earlier one of the same `if`.
  };
  std::vector<Branch> open;
  for (const llvm::StringRef whole : llvm::split(text, '\n')) {
    llvm::StringRef line = whole.split('#').first.trim();
    // A lone `):` ends a condition of several lines, and not its branch.
    if (line.empty() || line == "):")
      continue;
    const std::size_t indent = whole.size() - whole.ltrim().size();
    Branch closed{.wasAnyTaken = true};
    for (; !open.empty() && open.back().indent >= indent; open.pop_back())
      closed = open.back();
    if (line.consume_front("if "))
      open.push_back({indent, holds(line), holds(line)});
    else if (line.consume_front("elif "))
      open.push_back(
          {indent, !closed.wasAnyTaken && holds(line), closed.wasAnyTaken || holds(line)});
    else if (line.starts_with("else:"))
      open.push_back({indent, !closed.wasAnyTaken, true});
    // Which side of `a if c else b` counts is not worked out.
    if (llvm::all_of(open, [](const Branch &branch) { return branch.isTaken; }) &&
        !line.contains(" if "))
      addFlagsIn(line, flags);
  }
  return flags;
}

} // namespace cutidy::frontend
