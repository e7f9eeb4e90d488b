#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cutidy::tool {

enum class Streams : std::uint8_t {
  Own,      ///< The child inherits our standard streams.
  ToErrors, ///< Its stdout goes to stderr, since our stdout carries a report.
  Captured, ///< Its stdout and stderr go to `Ending::output`; stdin is /dev/null.
};

struct Child {
  std::vector<std::string> command;               ///< Never seen by a shell.
  std::map<std::string, std::string> environment; ///< Overrides of our own environment.
  Streams streams = Streams::Own;
};

struct Ending {
  int status = 0; ///< 128+n for signal n.
  int signal = 0;
  std::string output;
};

/// The file that a command's first word names.
llvm::Expected<std::string> findProgram(const std::string &name);

/// Runs a child to its end, calling `meanwhile` several times a second. Signals such as SIGTERM are
/// forwarded to it.
llvm::Expected<Ending> runChild(const Child &child, llvm::function_ref<void()> meanwhile = {});

/// A new folder that is removed with this object.
class TemporaryFolder {
public:
  TemporaryFolder() = default;
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;

  llvm::Error create();
  [[nodiscard]] const std::string &path() const { return path_; }

private:
  std::string path_;
};

} // namespace cutidy::tool
