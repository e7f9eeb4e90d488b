#include "frontend/project/build_options.h"

#include "frontend/project/macro_guess.h"
#include "frontend/text/conditions.h"
#include "support/source_text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cutidy::frontend {
namespace {

/// Each one costs a further parse of the sources in it.
constexpr unsigned mostConfigurations = 16;
/// An option must reveal enough calls to be worth parsing its sources again.
constexpr std::size_t mostSourcesPerCall = 6;

/// Follows a macro's name in the flag that takes its `#define` away.
constexpr llvm::StringRef undefinedSuffix = " undefined";

using Kind = MacroState::Kind;

/// Whether the name is like an include guard or a compiler's macro, which a header may define.
bool isReserved(llvm::StringRef macro) {
  return macro.starts_with("_") || macro.ends_with("_") || macro.ends_with("_H");
}

/// Whether the file tests the macro for more than giving it a default value.
bool branchesOn(const SourceScan &scan, llvm::StringRef macro) {
  return std::cmp_greater(scan.tested.lookup(macro),
                          llvm::count_if(scan.macros.lookup(macro), [](const Define &definition) {
                            return definition.isDefault;
                          }));
}

/// The innermost branch around `offset`, if any.
std::optional<std::size_t> branchAt(llvm::ArrayRef<Branch> branches, unsigned offset) {
  const auto *after = std::ranges::upper_bound(branches, offset, {}, &Branch::start);
  std::optional<std::size_t> index;
  if (after != branches.begin())
    index = after - branches.begin() - 1;
  while (index && branches[*index].end <= offset)
    index = branches[*index].parent;
  return index;
}

class Chooser {
public:
  explicit Chooser(Project &project) : project_(project) {}

  std::vector<BuildOption> run(llvm::ArrayRef<std::string> sources) && {
    for (const std::string &source : sources)
      for (const std::string &file : project_.plan(source).closure.files)
        if (project_.scope().files.contains(file) && surveyed_.insert(file).second)
          survey(file, source);

    std::vector<std::pair<Definitions, std::size_t>> ranked(calls_.begin(), calls_.end());
    llvm::sort(ranked, [](const auto &first, const auto &second) {
      return std::tie(second.second, first.first) < std::tie(first.second, second.first);
    });
    for (const auto &[definitions, calls] : ranked) {
      BuildOption option;
      llvm::copy_if(sources, std::back_inserter(option.sources),
                    [&](const std::string &source) { return isChangedBy(definitions, source); });
      if (option.sources.size() > mostSourcesPerCall * calls)
        std::erase_if(option.sources,
                      [&](const std::string &source) { return !isConcerned(definitions, source); });
      if (option.sources.empty() || option.sources.size() > mostSourcesPerCall * calls)
        continue;
      for (const auto &[name, value] : definitions)
        option.flags.push_back(flagFor(name, value, option.sources.front()));
      place(std::move(option));
    }
    return std::move(options_);
  }

private:
  /// A macro's definitions in a source and its headers, each with its file.
  using Found = llvm::SmallVector<std::pair<llvm::StringRef, Define>, 2>;

  Found definitionsOf(llvm::StringRef macro, const std::string &source) {
    Found found;
    for (const std::string &file : project_.plan(source).closure.files)
      for (const Define &definition : project_.scan(file).macros.lookup(macro))
        found.emplace_back(file, definition);
    return found;
  }

  std::string flagFor(const std::string &macro, const std::string &value,
                      const std::string &source) {
    if (value.empty())
      return macro + undefinedSuffix.str();
    if (llvm::any_of(definitionsOf(macro, source),
                     [](const auto &each) { return !each.second.isDefault; }))
      return macro + "=" + value;
    return "-D" + macro + (value == "1" ? "" : "=" + value);
  }

  llvm::ArrayRef<Branch> branchesOf(llvm::StringRef file) {
    const auto [known, isNew] = branches_.try_emplace(file);
    if (const auto read =
            isNew ? llvm::expectedToOptional(support::readSource(file)) : std::nullopt)
      known->second = findBranches(read->text);
    return known->second;
  }

  /// For a switch that follows others, as in `#if A`, `#define B 1`, `#else`, `#define B 0`.
  MacroState stateOfFollower(const Found &found, const std::string &source) {
    const auto stateOfLeader = [&](llvm::StringRef macro) {
      return stateOf(macro, source, /*mayFollow=*/false);
    };
    MacroState state{Kind::Switch};
    for (const auto &[file, definition] : found) {
      const llvm::ArrayRef<Branch> branches = branchesOf(file);
      const std::optional<std::size_t> index = branchAt(branches, definition.offset);
      if (!index || definition.isCertain)
        return {Kind::Settled};
      if (const auto needed = definitionsToEnter(branches, *index, stateOfLeader))
        state.settings.try_emplace(definition.setting.value_or(false) ? 1 : 0, *needed);
    }
    return state;
  }

  MacroState stateOf(llvm::StringRef macro, const std::string &source, bool mayFollow = true) {
    const auto &[job, closure] = project_.plan(source);
    for (llvm::StringRef flag : job.flags.macros)
      if (flag.drop_front(2).split('=').first == macro)
        return {flag.starts_with("-U") ? Kind::OffLimits : Kind::Settled};
    // A macro may guard both CUDA's header and, in a branch for another vendor, an absent one.
    const bool isFixed =
        describesPlatform(macro) || isReserved(macro) ||
        (closure.needAbsentHeader.contains(macro) && !closure.haveCudaHeader.contains(macro));
    const Found found = definitionsOf(macro, source);
    const auto isOffByDefault = [](const auto &each) {
      return each.second.isDefault && !each.second.setting.value_or(true);
    };
    if (!isFixed && found.size() == 1 && found.front().second.isEmpty &&
        !found.front().second.isDefault)
      return {Kind::Switch, {{1, {}}, {0, {{macro.str(), ""}}}}};
    if (!llvm::all_of(found, isOffByDefault)) {
      if (isFixed || llvm::any_of(found, [](const auto &each) { return !each.second.setting; }))
        return {Kind::Settled};
      if (found.size() > 1 && mayFollow)
        return stateOfFollower(found, source);
      if (found.size() > 1 || !found.front().second.isCertain)
        return {Kind::Settled};
      const unsigned usual = found.front().second.setting.value_or(false) ? 1 : 0;
      return {Kind::Switch, {{usual, {}}, {1 - usual, {{macro.str(), std::to_string(1 - usual)}}}}};
    }
    if (macro == "__CUDACC__" || macro == "__NVCC__" || macro == "__cplusplus" ||
        macro == "__linux__" || describesRelease(macro))
      return {Kind::Settled};
    return {isFixed ? Kind::OffLimits : Kind::Open};
  }

  /// Counts the uses of CUDA in `file` that each set of definitions would reveal.
  void survey(const std::string &file, const std::string &source) {
    const SourceScan &scan = project_.scan(file);
    const auto read = scan.callsModelledApi && !scan.tested.empty()
                          ? llvm::expectedToOptional(support::readSource(file))
                          : std::nullopt;
    if (!read)
      return;
    const std::vector<Branch> branches = findBranches(read->text);
    std::vector<unsigned> uses = findDeviceSubscripts(read->text);
    for (const CudaUse &call : scan.cudaCalls)
      if (call.isModelled && !call.isInMacro)
        uses.push_back(call.offset);
    std::map<std::size_t, std::size_t> callsIn;
    for (const unsigned offset : uses)
      if (const std::optional<std::size_t> index = branchAt(branches, offset))
        ++callsIn[*index];
    for (const auto [index, calls] : callsIn)
      if (const auto needed = definitionsToEnter(
              branches, index, [&](llvm::StringRef macro) { return stateOf(macro, source); });
          needed && !needed->empty()) {
        calls_[*needed] += calls;
        hidingFiles_[*needed].insert(file);
      }
  }

  /// False for a source that only includes a header which tests the macros and hides no CUDA call.
  bool isConcerned(const Definitions &definitions, const std::string &source) {
    const auto testsItself = [&](const std::string &macro) {
      return project_.scan(source).tested.contains(macro);
    };
    return llvm::any_of(llvm::make_first_range(definitions), testsItself) ||
           llvm::any_of(project_.plan(source).closure.files, [&](const std::string &file) {
             return hidingFiles_.at(definitions).contains(file);
           });
  }

  bool isChangedBy(const Definitions &definitions, const std::string &source) {
    const auto macros = llvm::make_first_range(definitions);
    const auto isTested = [&](const std::string &macro) {
      return llvm::any_of(project_.plan(source).closure.files, [&](const std::string &file) {
        return branchesOn(project_.scan(file), macro);
      });
    };
    return llvm::any_of(macros, isTested) && llvm::all_of(definitions, [&](const auto &definition) {
             const MacroState state = stateOf(definition.first, source, /*mayFollow=*/false);
             if (state.kind == Kind::Open)
               return !definition.second.empty() && definition.second != "0";
             return llvm::is_contained(llvm::make_second_range(state.settings),
                                       Definitions{definition});
           });
  }

  /// Puts the option in the first configuration in which none of its sources has another. Two
  /// options at once may be a combination that the project does not support.
  void place(BuildOption option) {
    for (; option.configuration < mostConfigurations; ++option.configuration) {
      llvm::StringSet<> &taken = taken_.at(option.configuration);
      if (llvm::any_of(option.sources, [&](const auto &source) { return taken.contains(source); }))
        continue;
      taken.insert_range(option.sources);
      options_.push_back(std::move(option));
      return;
    }
  }

  Project &project_;
  llvm::StringSet<> surveyed_;
  llvm::StringMap<std::vector<Branch>> branches_;
  std::map<Definitions, std::size_t> calls_;
  std::map<Definitions, llvm::StringSet<>> hidingFiles_; ///< The files that have those calls.
  std::array<llvm::StringSet<>, mostConfigurations> taken_;
  std::vector<BuildOption> options_;
};

} // namespace

std::vector<BuildOption> chooseBuildOptions(Project &project, llvm::ArrayRef<std::string> sources) {
  if (!project.scope().database.isEmpty())
    return {};
  return Chooser(project).run(sources);
}

ParseJob withOption(ParseJob job, llvm::ArrayRef<std::string> flags) {
  // The macros are defined after the library headers, so those can still come precompiled.
  job.opening.clear();
  for (llvm::StringRef flag : flags) {
    const bool isPinned = !flag.consume_front("-D");
    const bool isUndefined = flag.consume_back(undefinedSuffix);
    const auto [name, value] = flag.split('=');
    if (isPinned)
      job.pinnedMacros.push_back(name.str());
    job.preamble +=
        isUndefined ? llvm::formatv("#undef {0}\n", name).str()
                    : llvm::formatv("#define {0} {1}\n", name, value.empty() ? "1" : value).str();
  }
  return job;
}

} // namespace cutidy::frontend
