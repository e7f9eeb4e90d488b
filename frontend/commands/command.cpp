#include "frontend/commands/command.h"

#include "frontend/commands/odd_spaces.h"
#include "support/errors.h"
#include "support/paths.h"
#include "support/source_text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/StringSaver.h>

#include <array>
#include <deque>

namespace cutidy::frontend {
namespace {

enum class Meaning : std::uint8_t {
  QuoteFolder,
  UserFolder,
  SystemFolder,
  LateFolder,
  ForcedInclude,
  Define,
  Undefine,
  Standard,
  SourceLanguage,
  DefaultStream,
  OptionsFile,
  HostFlags,
  Dropped, ///< Listed so that its value is not taken for a flag.
};

struct Option {
  llvm::StringRef spelling;
  Meaning meaning;
  bool joins = false; ///< Its value may follow without `=` or a space.
};

// The first match wins, so `-include-pch` must come before `-include`, which takes a joined value.
constexpr std::array options = std::to_array<Option>({
    {"-include-pch", Meaning::Dropped},
    {"-Xptxas", Meaning::Dropped},
    {"--ptxas-options", Meaning::Dropped},
    {"-Xcudafe", Meaning::Dropped},
    {"-Xfatbin", Meaning::Dropped},
    {"-Xnvlink", Meaning::Dropped},
    {"-Xlinker", Meaning::Dropped},
    {"-Xassembler", Meaning::Dropped},
    {"-Xarch_device", Meaning::Dropped},
    {"-Xcuda-ptxas", Meaning::Dropped},
    {"-o", Meaning::Dropped},
    {"-MF", Meaning::Dropped},
    {"-MT", Meaning::Dropped},
    {"-MQ", Meaning::Dropped},
    {"-I", Meaning::UserFolder, true},
    {"--include-path", Meaning::UserFolder},
    {"--include-directory", Meaning::UserFolder},
    {"-iquote", Meaning::QuoteFolder, true},
    {"-isystem", Meaning::SystemFolder, true},
    {"--system-include", Meaning::SystemFolder},
    {"-idirafter", Meaning::LateFolder, true},
    {"-include", Meaning::ForcedInclude, true},
    {"--include", Meaning::ForcedInclude},
    {"--pre-include", Meaning::ForcedInclude},
    {"-D", Meaning::Define, true},
    {"--define-macro", Meaning::Define},
    {"-U", Meaning::Undefine, true},
    {"--undefine-macro", Meaning::Undefine},
    {"-std", Meaning::Standard},
    {"--std", Meaning::Standard},
    {"-x", Meaning::SourceLanguage, true},
    {"--x", Meaning::SourceLanguage},
    {"-default-stream", Meaning::DefaultStream},
    {"--default-stream", Meaning::DefaultStream},
    {"-fgpu-default-stream", Meaning::DefaultStream},
    {"-optf", Meaning::OptionsFile},
    {"--options-file", Meaning::OptionsFile},
    {"@", Meaning::OptionsFile, true},
    {"-Xcompiler", Meaning::HostFlags},
    {"--compiler-options", Meaning::HostFlags},
    {"-Wp,", Meaning::HostFlags, true},
});

constexpr std::array keptSwitches = std::to_array<llvm::StringRef>(
    {"-fsigned-char", "-funsigned-char", "-fshort-enums", "-fshort-wchar", "-fms-extensions"});

/// Stops the recursion when an options file includes itself.
constexpr unsigned mostOptionsFiles = 64;

/// Splits an nvcc list at the commas outside quotes and brackets. `\,` is a literal comma.
std::vector<std::string> splitList(llvm::StringRef list) {
  std::vector<std::string> items(1);
  int depth = 0;
  bool quoted = false;
  for (const char character : list) {
    quoted ^= character == '"';
    depth += static_cast<int>(!quoted && llvm::StringRef("(<{").contains(character));
    depth -= static_cast<int>(!quoted && llvm::StringRef(")>}").contains(character));
    if (character == ',' && items.back().ends_with('\\'))
      items.back().back() = ',';
    else if (character == ',' && depth <= 0 && !quoted)
      items.emplace_back();
    else
      items.back() += character;
  }
  std::erase(items, "");
  return items;
}

/// Splits the value of nvcc's `-D`. `A=1,B` is two macros, but `SIZES=1,2` is one, since `2` cannot
/// be a macro name.
std::vector<std::string> splitMacros(llvm::StringRef list) {
  std::vector<std::string> macros = splitList(list);
  const auto isNamed = [](const std::string &macro) {
    return llvm::isAlpha(macro.front()) || macro.front() == '_';
  };
  return llvm::all_of(macros, isNamed) ? macros : std::vector{list.str()};
}

/// Whether a command line is nvcc's. Bare flags with no compiler name are taken to be.
bool isForNvcc(llvm::ArrayRef<std::string> words) {
  return words.empty() || words.front().starts_with('-') ||
         llvm::any_of(words, [](const std::string &word) { return word.ends_with("nvcc"); });
}

class Translator {
public:
  Translator(llvm::ArrayRef<std::string> words, llvm::StringRef directory, Command &command)
      : words_(words.begin(), words.end()), directory_(directory), command_(command),
        forNvcc_(isForNvcc(words)) {}

  llvm::Error run() {
    while (!words_.empty())
      if (llvm::Error error = readOption(take()))
        return error;
    return llvm::Error::success();
  }

private:
  std::string take() {
    while (!words_.empty()) {
      std::string word = std::move(words_.front());
      words_.pop_front();
      if (word != "-Xclang" && word != "-Xpreprocessor")
        return word;
    }
    return "";
  }

  llvm::Error readOption(llvm::StringRef word) {
    // Define `_OPENMP` but leave OpenMP off, so that the statements under its pragmas stay ordinary
    // statements in the AST.
    if (word == "-fopenmp" || word.starts_with("-fopenmp="))
      command_.flags.macros.emplace_back("-D_OPENMP=201511");
    if (llvm::is_contained(keptSwitches, word))
      command_.flags.switches.push_back(word.str());
    for (const Option &option : options) {
      llvm::StringRef rest = word;
      if (!rest.consume_front(option.spelling))
        continue;
      if (rest.empty())
        return apply(option.meaning, take());
      if (rest.consume_front("=") || option.joins)
        return apply(option.meaning, rest);
    }
    return llvm::Error::success();
  }

  llvm::Error apply(Meaning meaning, llvm::StringRef value) {
    if (value.empty())
      return llvm::Error::success();
    Flags &flags = command_.flags;
    switch (meaning) {
    case Meaning::QuoteFolder:
      llvm::append_range(flags.quoteFolders, paths(value));
      break;
    case Meaning::UserFolder:
      llvm::append_range(flags.userFolders, paths(value));
      break;
    case Meaning::SystemFolder:
      llvm::append_range(flags.systemFolders, paths(value));
      break;
    case Meaning::LateFolder:
      llvm::append_range(flags.lateFolders, paths(value));
      break;
    case Meaning::ForcedInclude:
      for (const std::string &name : splitList(value))
        flags.forcedIncludes.push_back(exists(name) ? support::realPath(name, directory_) : name);
      break;
    case Meaning::Define:
    case Meaning::Undefine:
      for (const std::string &macro : forNvcc_ ? splitMacros(value) : std::vector{value.str()})
        flags.macros.push_back((meaning == Meaning::Define ? "-D" : "-U") + macro);
      break;
    case Meaning::Standard:
      flags.standard = value;
      break;
    case Meaning::SourceLanguage:
      setLanguage(value);
      break;
    case Meaning::DefaultStream:
      if (value == "per-thread")
        flags.macros.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
      break;
    case Meaning::OptionsFile:
      return insertOptionsFiles(value);
    case Meaning::HostFlags:
      for (const auto words = splitWords(value); const std::string &word : llvm::reverse(words))
        insert(splitList(word));
      break;
    case Meaning::Dropped:
      break;
    }
    return llvm::Error::success();
  }

  void setLanguage(llvm::StringRef name) {
    if (name == "cu" || name == "cuda")
      command_.language = Language::Cuda;
    else if (name == "c++")
      command_.language = Language::Cxx;
    else if (name == "c")
      command_.language = Language::C;
  }

  llvm::Error insertOptionsFiles(llvm::StringRef list) {
    const std::vector<std::string> files = paths(list);
    for (const std::string &path : llvm::reverse(files)) {
      // CMake writes the module map of a C++20 file only when it builds that file.
      if (path.ends_with(".modmap"))
        continue;
      if (++optionsFiles_ > mostOptionsFiles)
        return support::failure("'" + support::displayPath(path) + "' includes itself");
      if (llvm::sys::fs::exists(path) && !llvm::sys::fs::is_regular_file(path))
        return support::failure("'" + support::displayPath(path) + "' is not a file of options");
      llvm::Expected<support::SourceText> file = support::readSource(path);
      if (!file)
        return file.takeError();
      insert(partedAtOddSpaces({directory_.str(), splitWords(file->text)}));
    }
    return llvm::Error::success();
  }

  void insert(const std::vector<std::string> &words) {
    words_.insert(words_.begin(), words.begin(), words.end());
  }

  [[nodiscard]] bool exists(llvm::StringRef path) const {
    return llvm::sys::fs::exists(support::joinPath(directory_, path));
  }

  /// Splits a comma-separated list of paths, unless the whole string names something that exists.
  [[nodiscard]] std::vector<std::string> paths(llvm::StringRef list) const {
    std::vector<std::string> items = splitList(list);
    if (items.size() > 1 && exists(list))
      items = {list.str()};
    for (std::string &item : items)
      item = support::realPath(item, directory_);
    return items;
  }

  std::deque<std::string> words_;
  llvm::StringRef directory_;
  Command &command_;
  bool forNvcc_;
  unsigned optionsFiles_ = 0;
};

} // namespace

llvm::Error translate(const CommandLine &line, Command &command) {
  return Translator(partedAtOddSpaces(line), line.directory, command).run();
}

std::vector<std::string> splitWords(llvm::StringRef line) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> words;
  // A shell keeps the backslash of a quoted `\,` for nvcc to see, and LLVM's splitter would not.
  std::string guarded;
  for (const char character : line) {
    if (character == ',' && guarded.ends_with('\\') && !guarded.ends_with("\\\\"))
      guarded += '\\';
    guarded += character;
  }
  llvm::cl::TokenizeGNUCommandLine(guarded, saver, words);
  return {words.begin(), words.end()};
}

} // namespace cutidy::frontend
