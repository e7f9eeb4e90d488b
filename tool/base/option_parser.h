#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace cutidy::tool {

struct Operands {
  std::vector<std::string> words;                      ///< The arguments that are not options.
  std::optional<std::vector<std::string>> afterDashes; ///< What follows `--`, if that is there.
  bool wantsHelp = false;
};

/// The options of one verb, in clang-tidy's syntax: one dash or two, and a value after `=` or a
/// space. llvm::cl has that syntax too, but shares one namespace with all of LLVM's own options.
class OptionParser {
public:
  using Handler = std::function<llvm::Error(llvm::StringRef value)>;

  /// `usage` opens the help.
  explicit OptionParser(std::string usage) : usage_(std::move(usage)) {}

  /// Declares a boolean option. It also accepts `=true` and `=false`.
  void flag(llvm::StringRef name, llvm::StringRef help, bool &target);
  void flag(llvm::StringRef name, llvm::StringRef help, std::optional<bool> &target);

  void value(llvm::StringRef name, llvm::StringRef placeholder, llvm::StringRef help,
             Handler handler);
  /// Declares a string option, whose value must not be empty.
  void text(llvm::StringRef name, llvm::StringRef placeholder, llvm::StringRef help,
            std::string &target);
  /// Declares an option that may be repeated. Each value is appended to `target`.
  void list(llvm::StringRef name, llvm::StringRef placeholder, llvm::StringRef help,
            std::vector<std::string> &target);
  void number(llvm::StringRef name, llvm::StringRef help, unsigned &target, unsigned most);

  llvm::Expected<Operands> parse(llvm::ArrayRef<std::string> arguments) const;
  void printHelp(llvm::raw_ostream &out) const;

private:
  struct Option {
    std::string name;
    std::string placeholder; ///< Empty for a flag.
    std::string help;
    Handler handler;

    [[nodiscard]] std::string spelling() const { return (name.size() == 1 ? "-" : "--") + name; }
  };

  /// Takes the option at the front of `rest`, with its value.
  llvm::Error readOption(llvm::ArrayRef<std::string> &rest) const;
  [[nodiscard]] const Option *find(llvm::StringRef name) const;
  llvm::Error unknown(llvm::StringRef word) const;

  std::string usage_;
  std::vector<Option> options_;
};

} // namespace cutidy::tool
