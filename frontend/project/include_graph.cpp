#include "frontend/project/include_graph.h"

#include "frontend/commands/stand_ins.h"
#include "frontend/project/source_tree.h"
#include "frontend/text/header_templates.h"
#include "support/paths.h"
#include "support/source_text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace cutidy::frontend {

namespace path = llvm::sys::path;

/// Follows the includes of one main file, searching for each header as the preprocessor would.
class IncludeGraph::Walk {
public:
  Walk(IncludeGraph &graph, const std::string &main, Language language, const Flags &flags,
       const std::string &root)
      : graph_(graph), main_(main), language_(language), flags_(flags), root_(root) {}

  Closure run() {
    walk();
    if (hadChoice_)
      walk(); // Again, now that `needed_` is complete.
    std::ranges::sort(closure_.guessedFolders, {}, [&](const std::string &folder) {
      return std::pair(support::pathDistance(main_, folder), folder);
    });
    closure_.opening = findOpening(main_, nodes_);
    return std::move(closure_);
  }

private:
  /// Clang's own limit on nested includes.
  static constexpr unsigned deepestNesting = 200;

  /// How sure it is that an include is read.
  enum class Odds : std::uint8_t { Possible, Expected, Certain };

  void walk() {
    closure_ = {};
    nodes_.clear();
    switchedOn_.clear();
    visit(main_, Odds::Certain, 0);
    for (const std::string &name :
         llvm::concat<const std::string>(flags_.macroFiles, flags_.forcedIncludes))
      follow({.name = name}, Odds::Possible, main_, 0);
  }

  /// Whether a macro is on, going by the files that have been met so far.
  [[nodiscard]] std::optional<bool> isOn(llvm::StringRef macro) const {
    if (macro == "__CUDACC__" || macro == "__NVCC__")
      return language_ == Language::Cuda;
    for (const llvm::StringRef flag : llvm::reverse(flags_.macros))
      if (const auto [name, value] = flag.drop_front(2).split('='); name == macro)
        return flag.starts_with("-D") && value != "0";
    if (switchedOn_.contains(macro))
      return true;
    return std::nullopt;
  }

  [[nodiscard]] Odds oddsOf(const Include &include) const {
    if (include.tests.empty())
      return Odds::Certain;
    const auto passes = [&](const MacroTest &test) { return isOn(test.macro) == test.wantsIt; };
    return llvm::all_of(include.tests, passes) ? Odds::Expected : Odds::Possible;
  }

  void noteMacrosOf(const SourceScan &scan) {
    for (const auto &[macro, definitions] : scan.macros)
      if (definitions.front().isCertain && definitions.front().setting.value_or(true))
        switchedOn_.insert(macro);
  }

  void visit(const std::string &file, Odds odds, unsigned depth) {
    if (depth > deepestNesting || nodes_.contains(file))
      return;
    closure_.files.push_back(file);
    if (odds == Odds::Certain && depth > 0)
      closure_.certainFiles.push_back(file);
    IncludeNode &node = nodes_[file];
    node.scan = &graph_.scan(file);
    if (odds != Odds::Possible)
      noteMacrosOf(*node.scan);
    for (const Include &include : node.scan->includes)
      node.targets.push_back(follow(include, std::min(odds, oddsOf(include)), file, depth));
  }

  /// Whether `found` is in a copy of the library, and not in a folder that only has its name.
  bool isCopiedLibrary(const Include &include, llvm::StringRef found) {
    if (!include.name.starts_with(copiedLibrary))
      return false;
    const bool isCopy =
        !found.consume_back(include.name) || !graph_.lookUp(found, "glm/glm.hpp").empty();
    closure_.hasLibraryNamesake |= !isCopy;
    return isCopy;
  }

  IncludeNode::Target follow(const Include &include, Odds odds, const std::string &includer,
                             unsigned depth) {
    std::string found;
    if (!include.angled)
      found = graph_.lookUp(path::parent_path(includer), include.name);
    // Clang takes a header that it finds beside its includer for the project's, whatever its name.
    const bool isBeside = !found.empty();
    if (found.empty() && !include.angled)
      found = search(flags_.quoteFolders, include.name);
    if (found.empty())
      found = search(flags_.userFolders, include.name);
    const bool isCopied = !found.empty() && !isBeside && isCopiedLibrary(include, found);
    if (!found.empty() && !isSystem(found) && !isCopied) {
      visit(found, odds, depth + 1);
      return {.file = found};
    }
    const auto present = [&] {
      if (isCudaHeader(include))
        closure_.haveCudaHeader.insert(include.guard);
      if (odds != Odds::Possible)
        closure_.expectedSystemHeaders.insert(include.name);
      return IncludeNode::Target{.isLibrary = true};
    };
    if (isCopied)
      return present();
    if (!search(flags_.systemFolders, include.name).empty() ||
        !search(graph_.systemFolders_, include.name).empty())
      return present();
    if (found.empty() && search(flags_.lateFolders, include.name).empty()) {
      found = guess(include.name);
      if (found.empty())
        found = findTemplate(include.name, includer);
      if (found.empty() && !standInFor(graph_.standIns_, include.name).empty())
        return present();
      if (found.empty())
        closure_.needAbsentHeader.insert(include.guard);
    }
    if (found.empty() || isSystem(found))
      return {};
    if (isCopiedLibrary(include, found))
      return {.isLibrary = true};
    visit(found, odds, depth + 1);
    return {.file = found};
  }

  /// Picks an include folder for a header that the flags do not find. Prefers one below the main
  /// file's folder, then one that is the only source of another header, then the nearest. The
  /// second rule picks a shared `common/util.h` over a copy in a sibling program's folder.
  std::string guess(llvm::StringRef name) {
    const std::vector<std::string> folders = graph_.foldersWith(name, root_);
    if (folders.empty())
      return "";
    if (folders.size() == 1)
      needed_.insert(folders.front());
    hadChoice_ |= folders.size() > 1;
    const std::string &folder = *std::ranges::min_element(folders, {}, [&](const std::string &f) {
      return std::tuple(!support::isInside(f, path::parent_path(main_)), !needed_.contains(f),
                        support::pathDistance(main_, f));
    });
    if (!llvm::is_contained(closure_.guessedFolders, folder))
      closure_.guessedFolders.push_back(folder);
    return graph_.lookUp(folder, name);
  }

  /// The nearest template for a header that is not there. It may be in any folder, since a build
  /// often writes the header to another.
  std::string findTemplate(llvm::StringRef name, const std::string &includer) {
    std::vector<std::string> templates;
    llvm::copy_if(graph_.filesNamed(path::filename(name), root_), std::back_inserter(templates),
                  [](llvm::StringRef file) { return !headerMadeFrom(file).empty(); });
    if (templates.empty())
      return "";
    const std::string &nearest = *std::ranges::min_element(templates, {}, [&](const auto &file) {
      return std::pair(!headerMadeFrom(file).ends_with(name),
                       support::pathDistance(includer, file));
    });
    // `<boost/config.hpp>` is not the project's `config.hpp.in`. A folder in the name must be one
    // that the project has.
    if (const llvm::StringRef folder = path::filename(path::parent_path(name));
        !folder.empty() && folder != "." && folder != ".." &&
        !llvm::StringRef(includer).contains(folder) && !llvm::StringRef(nearest).contains(folder))
      return "";
    const GeneratedHeader header{name.str(), support::realPath(nearest)};
    if (!llvm::is_contained(closure_.generatedHeaders, header))
      closure_.generatedHeaders.push_back(header);
    return header.source;
  }

  std::string search(llvm::ArrayRef<std::string> folders, llvm::StringRef name) {
    for (const std::string &folder : folders)
      if (const std::string &found = graph_.lookUp(folder, name); !found.empty())
        return found;
    return "";
  }

  [[nodiscard]] bool isSystem(llvm::StringRef file) const {
    return support::isInsideAny(file, graph_.systemFolders_);
  }

  IncludeGraph &graph_;
  const std::string &main_;
  Language language_;
  const Flags &flags_;
  const std::string &root_;
  Closure closure_;
  llvm::StringMap<IncludeNode> nodes_;
  llvm::StringSet<> needed_;     ///< Folders that hold the only match for some header.
  llvm::StringSet<> switchedOn_; ///< Macros that the files so far surely define, and not as 0.
  bool hadChoice_ = false;
};

const SourceScan &IncludeGraph::scan(const std::string &file) {
  const auto [entry, isNew] = scans_.try_emplace(file);
  if (isNew)
    if (const auto source = llvm::expectedToOptional(support::readSource(file)))
      entry->second = scanSource(source->text);
  return entry->second;
}

const LinkNames &IncludeGraph::linkNames(const std::string &file) {
  const auto [entry, isNew] = linkNames_.try_emplace(file);
  if (isNew)
    if (const auto source = llvm::expectedToOptional(support::readSource(file)))
      entry->second = findLinkNames(source->text);
  return entry->second;
}

Closure IncludeGraph::follow(const std::string &file, Language language, const Flags &flags,
                             const std::string &root) {
  return Walk(*this, file, language, flags, root).run();
}

const std::string &IncludeGraph::lookUp(llvm::StringRef folder, llvm::StringRef name) {
  const auto [entry, isNew] = lookups_.try_emplace(support::joinPath(folder, name));
  if (isNew && llvm::sys::fs::is_regular_file(entry->first()))
    entry->second = support::realPath(entry->first());
  return entry->second;
}

llvm::ArrayRef<std::string> IncludeGraph::filesNamed(llvm::StringRef name,
                                                     const std::string &root) {
  // Bound the listing: the root can be a whole home folder, when a lone file is linted from there.
  constexpr std::size_t mostFiles = 500'000;
  const auto [tree, isNew] = trees_.try_emplace(root);
  if (isNew)
    for (const std::string &each : listFilesToInclude(root, mostFiles)) {
      tree->second[path::filename(each)].push_back(each);
      if (const llvm::StringRef header = headerMadeFrom(each); !header.empty())
        tree->second[path::filename(header)].push_back(each);
    }
  return tree->second[name];
}

std::vector<std::string> IncludeGraph::foldersWith(llvm::StringRef name, const std::string &root) {
  name = path::remove_leading_dotslash(name);
  std::vector<std::string> folders;
  for (const std::string &candidate : filesNamed(path::filename(name), root))
    if (llvm::StringRef folder = candidate; folder.consume_back(name) && folder.consume_back("/"))
      folders.push_back(folder.str());
  return folders;
}

} // namespace cutidy::frontend
