#include "tool/parsing/file_selection.h"

#include "frontend/project/source_tree.h"
#include "tool/parsing/ties.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <map>

namespace cutidy::tool {

namespace {

using frontend::FileKind;
using frontend::kindOf;
using Files = std::set<std::string>;

llvm::StringRef unqualified(llvm::StringRef name) {
  return name.substr(name.rfind(':') + 1);
}

bool sharesName(const llvm::StringSet<> &words, const llvm::StringSet<> &names) {
  return llvm::any_of(names.keys(),
                      [&](llvm::StringRef name) { return words.contains(unqualified(name)); });
}

bool isSource(const std::string &file) {
  return kindOf(file) != FileKind::Header && kindOf(file) != FileKind::Other;
}

class Selector {
public:
  Selector(frontend::Project &project, const llvm::StringSet<> &described)
      : project_(project), scope_(project.scope()), described_(described) {
    for (const std::string &file : scope_.files)
      if (isSource(file) || hasEntry(file))
        sources_.insert(file);
    for (const std::string &file : llvm::make_first_range(scope_.database.entries()))
      if (!scope_.files.contains(file) && isSource(file) && llvm::sys::fs::exists(file))
        context_.insert(file);
  }

  std::vector<ChosenFile> choose() {
    Files withCuda;
    for (const std::string &file : scope_.files)
      if (scope_.named.contains(file) || kindOf(file) == FileKind::Cuda ||
          (sources_.contains(file) ? usesCuda(file) : callsModelledApi(file)))
        withCuda.insert(file);
    Files plain;
    std::ranges::set_difference(sources_, withCuda, std::inserter(plain, plain.end()));
    Files wanted =
        scope_.takesEveryFile && !withCuda.empty() ? plain : tiedFiles(project_, withCuda, plain);
    wanted.insert(withCuda.begin(), withCuda.end());

    std::map<std::string, unsigned> rounds;
    const Files first = firstFiles(wanted);
    for (const std::string &file : first) {
      rounds[file] = 0;
      wanted.erase(file);
      for (const std::string &included : project_.plan(file).closure.certainFiles)
        wanted.erase(included);
    }
    for (unsigned round = 1; !wanted.empty(); ++round) {
      for (const std::string &file : outermost(wanted)) {
        rounds[file] = round;
        wanted.erase(file);
      }
    }
    std::vector<ChosenFile> chosen;
    chosen.reserve(rounds.size());
    for (const auto &[file, round] : rounds)
      chosen.push_back({file, round, !plain.contains(file)});
    return chosen;
  }

  std::vector<std::string> callees(llvm::ArrayRef<const ir::Unit *> callers, bool onlyCuda) {
    if (context_.empty())
      return {};
    llvm::StringSet<> called;
    for (const ir::Unit *unit : callers) {
      llvm::DenseSet<ir::Name> imports;
      for (const ir::Import &name : unit->imports)
        imports.insert(name.key);
      for (const ir::Function *function : unit->functions)
        for (const ir::CallTarget &call : function->outline.calls)
          if (call.kind != ir::CallKind::Library && imports.contains(call.callee))
            called.insert(call.name.text());
    }
    std::vector<std::string> found;
    for (const std::string &file : context_)
      if (sharesName(project_.linkNames(file).functions, called) && (!onlyCuda || usesCuda(file)))
        found.push_back(file);
    return found;
  }

private:
  [[nodiscard]] bool hasEntry(const std::string &file) const {
    return scope_.database.entries().contains(file);
  }

  bool callsModelledApi(const std::string &file) {
    const frontend::SourceScan &scan = project_.scan(file);
    return scan.callsModelledApi || sharesName(scan.words, described_);
  }

  bool usesCuda(const std::string &file) {
    if (kindOf(file) == FileKind::Cuda || !project_.scan(file).cudaCalls.empty() ||
        sharesName(project_.scan(file).words, described_))
      return true;
    return llvm::any_of(project_.plan(file).closure.files,
                        [&](const std::string &header) { return callsModelledApi(header); });
  }

  /// Whether the file defines `main`. Such a file is parsed on its own even if another includes it,
  /// since a test may include it with `main` renamed by a macro.
  bool isProgram(const std::string &file) {
    return isSource(file) && project_.linkNames(file).functions.contains("main");
  }

  /// The files to parse in round 0. Headers, and sources that another file includes, are left out,
  /// since they seldom parse alone.
  Files firstFiles(const Files &wanted) {
    Files chosen;
    llvm::StringSet<> included;
    for (const std::string &file : wanted) {
      if (!sources_.contains(file))
        continue;
      chosen.insert(file);
      included.insert_range(llvm::drop_begin(project_.plan(file).closure.files));
    }
    std::erase_if(chosen, [&](const std::string &file) {
      return !hasEntry(file) && (included.contains(file) || scope_.named.contains(file)) &&
             !isProgram(file);
    });
    for (const std::string &file : scope_.named)
      if (!chosen.contains(file) && !included.contains(file))
        chosen.insert(includerOrSelf(file));
    return chosen;
  }

  /// For a header or CUDA file named on the command line, finds a source that includes it, in the
  /// compile database or in the same folder. Returns `file` if there is none.
  std::string includerOrSelf(const std::string &file) {
    if (kindOf(file) != FileKind::Header && kindOf(file) != FileKind::Cuda)
      return file;
    Files candidates = context_;
    std::error_code error;
    for (llvm::sys::fs::directory_iterator it(llvm::sys::path::parent_path(file), error), end;
         it != end && !error; it.increment(error))
      if (isSource(it->path()) && it->type() == llvm::sys::fs::file_type::regular_file)
        candidates.insert(it->path());
    candidates.erase(file);
    const auto namesFile = [&](const frontend::Include &include) {
      return llvm::sys::path::filename(include.name) == llvm::sys::path::filename(file);
    };
    for (const std::string &candidate : candidates)
      if (llvm::any_of(project_.scan(candidate).includes, namesFile) &&
          llvm::is_contained(project_.plan(candidate).closure.files, file))
        return candidate;
    return file;
  }

  /// The files that no other of `files` includes, or all of them if the includes form a cycle.
  Files outermost(const Files &files) {
    Files outer = files;
    for (const std::string &file : files)
      for (const std::string &inner : llvm::drop_begin(project_.plan(file).closure.files))
        outer.erase(inner);
    return outer.empty() ? files : outer;
  }

  frontend::Project &project_;
  const frontend::Scope &scope_;
  const llvm::StringSet<> &described_;
  Files sources_; ///< The source files in the scope.
  Files context_; ///< The compile database's source files outside the scope.
};

} // namespace

std::vector<ChosenFile> chooseFiles(frontend::Project &project,
                                    const llvm::StringSet<> &described) {
  return Selector(project, described).choose();
}

std::vector<std::string> chooseCallees(frontend::Project &project,
                                       const llvm::StringSet<> &described,
                                       llvm::ArrayRef<const ir::Unit *> callers, bool onlyCuda) {
  return Selector(project, described).callees(callers, onlyCuda);
}

} // namespace cutidy::tool
