#include "tool/lint/file_selection.h"

#include "analysis/related_names.h"
#include "frontend/project/source_tree.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>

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
  Selector(frontend::Project &project, ParseJobs parseJobs, llvm::ArrayRef<contracts::Contract> own,
           Narrow narrow)
      : project_(project), scope_(project.scope()), parseJobs_(parseJobs), narrow_(narrow) {
    for (const contracts::Contract &contract : own)
      described_.insert(contract.name);
    for (const std::string &file : scope_.files)
      if (isSource(file) || hasEntry(file))
        sources_.insert(file);
    for (const std::string &file : llvm::make_first_range(scope_.database.entries()))
      if (!scope_.files.contains(file) && isSource(file) && llvm::sys::fs::exists(file))
        context_.insert(file);
  }

  ParsedProgram run() {
    parse(narrowed(firstFiles(), Occasion::UsesCuda));
    parseLeftovers();
    // A file outside the scope that does not use CUDA may still wrap one that does. Past two
    // levels of those, most of a large project would be parsed for the sake of one file.
    constexpr unsigned wrapperLevels = 2;
    for (unsigned round = 0; parse(relatedFiles(round < wrapperLevels)); ++round) {
    }
    std::ranges::sort(program_.units, {}, [](const ir::Unit &unit) { return unit.file.text(); });
    return std::move(program_);
  }

private:
  [[nodiscard]] Files narrowed(Files files, Occasion occasion) const {
    if (narrow_)
      narrow_(files, occasion);
    return files;
  }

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

  /// A test may include a program's source, with its `main` hidden by a macro.
  bool isProgram(const std::string &file) {
    return isSource(file) && project_.scan(file).functions.contains("main");
  }

  /// Leaves out the sources that another includes, since they seldom parse alone.
  Files firstFiles() {
    Files chosen;
    llvm::StringSet<> included;
    for (const std::string &file : sources_) {
      if (!scope_.named.contains(file) && !usesCuda(file))
        continue;
      chosen.insert(file);
      included.insert_range(llvm::drop_begin(project_.plan(file).closure.files));
    }
    std::erase_if(chosen, [&](const std::string &file) {
      return !hasEntry(file) && !isProgram(file) &&
             (included.contains(file) || scope_.named.contains(file));
    });
    for (const std::string &file : scope_.named)
      if (!hasEntry(file) && !isProgram(file) && !included.contains(file))
        chosen.insert(includerOrSelf(file));
    return chosen;
  }

  /// For a file named on its own: one from the database or from its folder that includes it.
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

  /// What uses CUDA and no parsed file has read is parsed alone, outermost first.
  void parseLeftovers() {
    while (true) {
      Files left;
      for (const std::string &file : scope_.files)
        if (!read_.contains(file) &&
            (scope_.named.contains(file) || kindOf(file) == FileKind::Cuda ||
             (isSource(file) ? usesCuda(file) : callsModelledApi(file))))
          left.insert(file);
      left = narrowed(std::move(left), Occasion::Leftover);
      Files outermost = left;
      for (const std::string &file : left)
        for (const std::string &inner : llvm::drop_begin(project_.plan(file).closure.files))
          outermost.erase(inner);
      if (!parse(outermost.empty() ? left : outermost))
        return;
    }
  }

  Files relatedFiles(bool followWrappers) {
    const auto isUnread = [&](const std::string &file) { return !read_.contains(file); };
    if (llvm::none_of(sources_, isUnread) && llvm::none_of(context_, isUnread))
      return {};
    const analysis::RelatedNames names = analysis::relatedNames(program_.units);
    Files related;
    for (const std::string &file : llvm::make_filter_range(sources_, isUnread))
      if (scope_.takesEveryFile || sharesName(project_.scan(file).words, names.provided) ||
          sharesName(project_.scan(file).functions, names.wanted))
        related.insert(file);

    const llvm::StringSet<> called = context_.empty() ? llvm::StringSet<>() : undefinedCallees();
    for (const std::string &file : llvm::make_filter_range(context_, isUnread)) {
      const llvm::StringSet<> &defined = project_.scan(file).functions;
      if (sharesName(defined, called) && (followWrappers || usesCuda(file)))
        related.insert(file);
    }
    return narrowed(std::move(related), Occasion::Related);
  }

  [[nodiscard]] llvm::StringSet<> undefinedCallees() const {
    llvm::DenseSet<ir::Name> defined;
    for (const ir::Unit &unit : program_.units)
      for (const ir::Function &function : unit.functions)
        defined.insert(function.key);
    llvm::StringSet<> names;
    for (const ir::Unit &unit : program_.units)
      for (const ir::Function &function : unit.functions)
        for (const ir::Call &call : function.calls)
          if (call.kind != ir::CallKind::Library && call.name && !defined.contains(call.callee))
            names.insert(call.name.text());
    return names;
  }

  /// False if there was nothing to parse.
  bool parse(const Files &files) {
    std::vector<const frontend::ParseJob *> jobs;
    for (const std::string &file : files)
      jobs.push_back(&project_.plan(file).job);
    std::vector<frontend::ParsedFile> results = parseJobs_(jobs);
    for (auto [file, result] : llvm::zip_equal(files, results)) {
      read_.insert(file);
      for (const frontend::Input &source : result.sources)
        read_.insert(source.path.text());
      if (result.failure.empty())
        program_.units.push_back(std::exchange(result.unit, {}));
      program_.files[file] = std::move(result);
    }
    return !files.empty();
  }

  frontend::Project &project_;
  const frontend::Scope &scope_;
  ParseJobs parseJobs_;
  Narrow narrow_;
  Files sources_;               ///< Those in the scope.
  Files context_;               ///< The database's others.
  llvm::StringSet<> described_; ///< The functions that the project has contracts for.
  llvm::StringSet<> read_;
  ParsedProgram program_;
};

} // namespace

ParsedProgram parseWhatMatters(frontend::Project &project, ParseJobs parseJobs,
                               llvm::ArrayRef<contracts::Contract> own, Narrow narrow) {
  return Selector(project, parseJobs, own, narrow).run();
}

} // namespace cutidy::tool
