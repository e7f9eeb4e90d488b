#include "frontend/project/build_files.h"

#include "frontend/project/setup_script.h"
#include "support/paths.h"
#include "support/source_text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cutidy::frontend {
namespace {

namespace path = llvm::sys::path;

/// Sorted, so that the answer does not depend on the file system.
std::vector<std::string> buildFilesIn(llvm::StringRef folder) {
  static const llvm::Regex isBuildFile(
      R"(^(CMakeLists\.txt|setup\.py|meson\.build|(GNU)?[Mm]ake(file)?(\..*)?|.*\.(mk|cmake))$)");
  std::vector<std::string> files;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end; entry != end && !error;
       entry.increment(error))
    if (isBuildFile.match(path::filename(entry->path())))
      files.push_back(entry->path());
  llvm::sort(files);
  return files;
}

/// The line that defines the macro, or 0.
unsigned lineDefining(const std::string &name, llvm::StringRef text) {
  // `-DNAME`, or `NAME` among the arguments of a command such as `target_compile_definitions`.
  const llvm::Regex definition(
      "(-D ?|(_definitions|_DEFINITIONS)[ \t]*\\(([^)]*[^)A-Za-z0-9_])?)(" + name +
      ")([^A-Za-z0-9_]|$)");
  llvm::SmallVector<llvm::StringRef> parts;
  if (!text.contains(name) || !definition.match(text, &parts))
    return 0;
  return text.take_front(parts[4].data() - text.data()).count('\n') + 1;
}

/// The command's `-D` flags, without those that make or a shell would have to expand.
std::vector<std::string> macrosIn(llvm::ArrayRef<llvm::StringRef> words) {
  static const llvm::Regex plain("^[A-Za-z_][A-Za-z0-9_]*(=[A-Za-z0-9_.+-]+)?$");
  std::vector<std::string> macros;
  for (std::size_t index = 0; index < words.size(); ++index) {
    llvm::StringRef word = words[index];
    if (!word.consume_front("-D"))
      continue;
    if (word.empty() && index + 1 < words.size())
      word = words[++index];
    if (plain.match(word))
      macros.push_back("-D" + word.str());
  }
  return macros;
}

/// Whether the words are a command that builds something, as opposed to listing dependencies.
bool runsCompiler(llvm::ArrayRef<llvm::StringRef> words) {
  static const llvm::Regex compiler(R"(^[^=:]*(nvcc|gcc|g\+\+|clang\+*|(CC|CXX)[)}])$)");
  return !words.empty() && compiler.match(words.front()) &&
         llvm::none_of(words, [](llvm::StringRef word) { return word == "-M" || word == "-MM"; });
}

} // namespace

const Recipes::BySource &Recipes::inFolder(llvm::StringRef folder) {
  const auto [known, isNew] = folders_.try_emplace(folder);
  for (const std::string &file : isNew ? buildFilesIn(folder) : std::vector<std::string>()) {
    const auto read = path::filename(file).ends_with_insensitive("makefile")
                          ? llvm::expectedToOptional(support::readSource(file))
                          : std::nullopt;
    if (!read)
      continue;
    llvm::SmallVector<llvm::StringRef> words;
    for (llvm::StringRef line : llvm::split(read->text, '\n')) {
      line = line.split('#').first.rtrim();
      const bool continues = line.consume_back("\\");
      llvm::SplitString(line, words);
      if (continues)
        continue;
      if (const std::vector<std::string> macros = macrosIn(words);
          !macros.empty() || runsCompiler(words))
        for (const llvm::StringRef word : words)
          known->second.try_emplace(path::remove_leading_dotslash(word), macros);
      words.clear();
    }
  }
  return known->second;
}

std::vector<std::string> Recipes::macrosFor(const std::string &source, const std::string &root) {
  for (llvm::StringRef folder = path::parent_path(source);
       !folder.empty() && support::isInside(folder, root); folder = path::parent_path(folder)) {
    const llvm::StringRef relative = llvm::StringRef(source).drop_front(folder.size()).ltrim('/');
    const BySource &recipes = inFolder(folder);
    if (const auto recipe = recipes.find(relative); recipe != recipes.end())
      return recipe->second;
  }
  return {};
}

const CommandLine *Recipes::setupScriptFor(const std::string &source, const std::string &root) {
  for (llvm::StringRef folder = path::parent_path(source);
       !folder.empty() && support::isInside(folder, root); folder = path::parent_path(folder)) {
    const auto [script, isNew] = scripts_.try_emplace(support::joinPath(folder, "setup.py"));
    if (isNew)
      if (const auto read = llvm::expectedToOptional(support::readSource(script->first)))
        script->second.words = flagsInSetupScript(read->text);
    if (!script->second.words.empty())
      return &script->second;
  }
  return nullptr;
}

std::vector<std::string> Recipes::setupScripts() const {
  std::vector<std::string> paths;
  for (const auto &[script, line] : scripts_)
    if (!line.words.empty())
      paths.push_back(script);
  return paths;
}

std::optional<BuildMacro> findBuildMacro(llvm::ArrayRef<std::string> names,
                                         const std::string &source, const std::string &root) {
  for (llvm::StringRef folder = path::parent_path(source);
       !names.empty() && !folder.empty() && support::isInside(folder, root);
       folder = path::parent_path(folder))
    for (const std::string &file : buildFilesIn(folder))
      if (const auto read = llvm::expectedToOptional(support::readSource(file)))
        for (const std::string &name : names)
          if (const unsigned line = lineDefining(name, read->text); line != 0)
            return BuildMacro{name, file, line};
  return std::nullopt;
}

} // namespace cutidy::frontend
