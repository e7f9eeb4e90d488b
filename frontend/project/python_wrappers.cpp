#include "frontend/project/python_wrappers.h"

#include "frontend/project/source_tree.h"
#include "support/paths.h"
#include "support/source_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cutidy::frontend {
namespace {

namespace fs = llvm::sys::fs;
using Names = std::set<std::string>;

/// Adds the attributes in a line, such as `scale` in `ops.scale(x)`, and the functions it calls.
void addNamesIn(llvm::StringRef code, Names &names) {
  const auto isPart = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  for (llvm::StringRef rest = code.drop_until(isPart); !rest.empty();) {
    const llvm::StringRef word = rest.take_while(isPart);
    rest = rest.drop_front(word.size());
    if (rest.starts_with("(") || code.take_front(word.data() - code.data()).ends_with("."))
      names.insert(word.str());
    rest = rest.drop_until(isPart);
  }
}

class Reader {
public:
  void read(const std::string &file, llvm::StringRef text) {
    static const llvm::Regex selectsTensors(
        R"(with torch\.cuda\.(device_of\(|device\(.*device))"
        R"(|torch\.cuda\.set_device\([A-Za-z_0-9]+\.(get_)?device)");
    static const llvm::Regex beginsBackward(R"(^def [a-z_]*backward[a-z_]*\( *(ctx|cls|self|$))");
    Names inFile;
    std::optional<std::size_t> backwardIndent;
    unsigned number = 0;
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
      ++number;
      const llvm::StringRef code = line.split('#').first.trim();
      const std::size_t indent = line.size() - line.ltrim().size();
      if (code.starts_with("def ") && beginsBackward.match(code))
        backwardIndent = indent;
      else if (!code.empty() && !code.starts_with(")") && indent <= backwardIndent)
        backwardIndent.reset();
      hasBackward_ |= backwardIndent.has_value();
      if (code.starts_with("def "))
        continue;
      addNamesIn(code, inFile);
      addNamesIn(code, backwardIndent ? inBackward_ : elsewhere_);
      // An option such as `args.device` only starts a script on its GPU.
      if (result_.guard.empty() && code.contains("torch.cuda.") && !code.contains("args.") &&
          selectsTensors.match(code))
        result_.guard = support::displayPath(file) + ":" + std::to_string(number);
    }
    if (inFile.contains("set_device"))
      result_.guarded.insert(inFile.begin(), inFile.end());
    if (inFile.contains("contiguous"))
      result_.givenDenseTensors.insert(inFile.begin(), inFile.end());
  }

  PythonWrappers finish() && {
    std::ranges::set_difference(inBackward_, elsewhere_,
                                std::inserter(result_.guarded, result_.guarded.end()));
    // A backward pass may also get its operator from a table, by the usual name for one.
    for (const llvm::StringRef name : elsewhere_)
      if (hasBackward_ && (name.contains("backward") || name.contains("bwd")))
        result_.guarded.insert(name.str());
    return std::move(result_);
  }

private:
  PythonWrappers result_;
  Names inBackward_;
  Names elsewhere_;
  bool hasBackward_ = false;
};

/// The Python files below a folder that may wrap an operator.
std::vector<std::string> wrappersIn(llvm::StringRef folder) {
  constexpr std::size_t mostFiles = 20'000;
  static const llvm::Regex isNoWrapper("(^|/)(test|bench|example|demo|doc|tutorial|setup\\.py)");
  std::vector<std::string> files = listFiles(folder.str(), mostFiles).files;
  std::erase_if(files, [&](llvm::StringRef file) {
    return !file.ends_with(".py") || isNoWrapper.match(file.substr(folder.size()));
  });
  return files;
}

} // namespace

const PythonWrappers &PythonPackages::find(llvm::StringRef path, llvm::StringRef root) {
  const auto isPackage = [&](llvm::StringRef each) {
    return packages_.contains(each) ||
           ((fs::exists(each + "/setup.py") || fs::exists(each + "/pyproject.toml")) &&
            !wrappersIn(each).empty());
  };
  while (path != root && support::isInside(path, root) && !isPackage(path))
    path = llvm::sys::path::parent_path(path);
  const auto [entry, isNew] = packages_.try_emplace(path);
  if (isNew) {
    Reader reader;
    for (const std::string &file : wrappersIn(path))
      if (const auto source = llvm::expectedToOptional(support::readSource(file)))
        reader.read(file, source->text);
    entry->second = std::move(reader).finish();
  }
  return entry->second;
}

} // namespace cutidy::frontend
