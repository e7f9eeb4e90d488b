#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace cutidy::frontend {

enum class Language : std::uint8_t { C, Cxx, Cuda };

/// The options of an nvcc, gcc or clang command line that affect parsing. Paths are absolute.
struct Flags {
  std::vector<std::string> quoteFolders;
  std::vector<std::string> userFolders;
  std::vector<std::string> systemFolders;
  std::vector<std::string> lateFolders;
  std::vector<std::string> forcedIncludes;
  std::vector<std::string> macros;   ///< As `-DNAME=VALUE` and `-UNAME`, in order.
  std::vector<std::string> switches; ///< Flags that change the language, such as `-fshort-enums`.
  std::string standard;

  static auto members(auto &s) {
    return std::tie(s.quoteFolders, s.userFolders, s.systemFolders, s.lateFolders, s.forcedIncludes,
                    s.macros, s.switches, s.standard);
  }
};

struct CommandLine {
  std::string directory; ///< Where relative paths start; empty for the working directory.
  std::vector<std::string> words;
};

struct Command {
  Flags flags;
  std::optional<Language> language; ///< From `-x`.
};

/// Adds the flags in `line` to `command` and drops the other words. Fails only if a file of
/// options cannot be read.
llvm::Error translate(const CommandLine &line, Command &command);

/// Splits a command line into words, as a shell would.
std::vector<std::string> splitWords(llvm::StringRef line);

} // namespace cutidy::frontend
