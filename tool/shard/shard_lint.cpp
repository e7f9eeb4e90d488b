#include "tool/shard/shard_lint.h"

#include "tool/shard/owners.h"
#include "tool/shard/ties.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::tool {
namespace {

using Files = TreeText::Files;

/// A whole lint's choice of files is made again and again, each time letting more of them through,
/// until nothing outside is tied to what is inside.
class ShardLint {
public:
  ShardLint(Linter &linter, Shard shard, ParsePool &pool)
      : linter_(linter), pool_(pool), text_(linter.project()),
        own_(shareOf(linter.project(), shard)) {}

  llvm::Expected<LintOutcome> run() {
    while (true) {
      if (llvm::Error error = select())
        return error;
      if (starts_.empty()) // No shard has anything to analyse, which this reports.
        return linter_.parse([this](auto jobs) { return parseOnce(jobs); }).takeError();
      if (grew_)
        continue;
      checks::LintOptions options = linter_.checkOptions(parsed_);
      const analysis::Program program(parsed_.units, options.contracts);
      Ties ties(text_, parsed_, program, admitted_);
      admit(ties.dependencies());
      admit(ties.users(), /*evenStarts=*/false);
      if (!grew_)
        admitReasonsToParse();
      if (grew_)
        continue;

      const Origins origins(program, starts_);
      const auto isOwn = [&](const checks::Claim &claim) {
        return owns(origins.startOf(origins.unitOf(claim)));
      };
      std::vector<checks::Claim> claims;
      options.review = [&](const checks::Claim &claim) {
        return isOwn(claims.emplace_back(claim));
      };
      const auto start = std::chrono::steady_clock::now();
      checks::LintResult result = checks::lint(parsed_.units, options);
      analysing_ += std::chrono::steady_clock::now() - start;
      const std::vector<const checks::Claim *> open = touching(claims, isOwn);
      admit(ties.rivals(open));
      for (const checks::Claim *claim : open)
        admitEarlierIncluders(*claim, origins.unitOf(*claim));
      if (!grew_)
        return conclude(std::move(result), origins);
    }
  }

private:
  /// What has no start is reported by each shard that sees it.
  [[nodiscard]] bool owns(const ir::Unit *start) const {
    return start == nullptr || own_.contains(start->file.str());
  }

  llvm::Expected<LintOutcome> conclude(checks::LintResult result, const Origins &origins) {
    llvm::Expected<LintOutcome> outcome = linter_.conclude(parsed_, std::move(result));
    if (!outcome)
      return outcome;
    outcome->statistics.analysing = analysing_;
    Coverage &coverage = outcome->coverage;
    coverage.files = llvm::count_if(parsed_.units, [&](const ir::Unit &unit) {
      const ir::Unit *start = origins.startOf(&unit);
      return own_.contains((start != nullptr ? start : &unit)->file.str());
    });
    coverage.ofOtherShards = parsed_.units.size() - coverage.files;
    coverage.fromCache = std::min(pool_.cacheHits(), coverage.files);
    return outcome;
  }

  llvm::Error select() {
    for (ir::Unit &unit : parsed_.units)
      parsed_.files[unit.file.str()].unit = std::move(unit);
    shelf_.merge(parsed_.files);
    grew_ = false;
    return linter_
        .parse([this](auto jobs) { return parseOnce(jobs); },
               [this](Files &files, Occasion occasion) { narrow(files, occasion); })
        .moveInto(parsed_);
  }

  std::vector<frontend::ParsedFile> parseOnce(llvm::ArrayRef<const frontend::ParseJob *> jobs) {
    std::vector<const frontend::ParseJob *> fresh = jobs;
    std::erase_if(fresh, [&](const frontend::ParseJob *job) { return shelf_.contains(job->file); });
    for (auto [job, result] : llvm::zip_equal(fresh, pool_.parse(fresh)))
      shelf_[job->file] = std::move(result);
    std::vector<frontend::ParsedFile> results;
    for (const frontend::ParseJob *job : jobs)
      results.push_back(std::move(shelf_.extract(job->file).mapped()));
    return results;
  }

  void narrow(Files &files, Occasion occasion) {
    if (occasion != Occasion::Related)
      starts_.insert(files.begin(), files.end());
    if (occasion == Occasion::UsesCuda)
      firstFiles_ = files;
    const Files offered = std::exchange(files, {});
    for (const std::string &file : offered) {
      const bool isContext = !linter_.project().scope().files.contains(file);
      if (occasion == Occasion::Related) {
        if (isContext || (admitted_.contains(file) && !starts_.contains(file)))
          files.insert(file);
      } else if (own_.contains(file) || admitted_.contains(file)) {
        admitted_.insert(file);
        if (occasion == Occasion::UsesCuda || !admitNextIncluder(file, offered))
          files.insert(file);
      }
    }
  }

  /// A file is parsed alone only if no other turns out to read it. False if all have been tried.
  bool admitNextIncluder(const std::string &file, const Files &leftovers) {
    Files includers = text_.includersOf(file);
    includers.erase(file);
    std::erase_if(includers, [&](const std::string &includer) {
      return !firstFiles_.contains(includer) && !leftovers.contains(includer);
    });
    return admitSome(includers, file) || admitSome(text_.includersOfMacros(), file);
  }

  /// Admits the first of these that is not yet, and twice as many each time after that.
  bool admitSome(const Files &files, const std::string &except) {
    const auto isOut = [&](const std::string &f) { return f != except && !admitted_.contains(f); };
    const auto out = llvm::to_vector(llvm::make_filter_range(files, isOut));
    const std::size_t count = std::max<std::size_t>(files.size() - out.size(), 1);
    const llvm::ArrayRef<std::string> some = llvm::ArrayRef(out).take_front(count);
    admit(Files(some.begin(), some.end()));
    return !out.empty();
  }

  /// A header's function is analysed as the first file to include it has it.
  void admitEarlierIncluders(const checks::Claim &claim, const ir::Unit *unit) {
    if (unit == nullptr)
      return;
    Files earlier = text_.includersOf(claim.entryFile.text());
    earlier.erase(earlier.lower_bound(unit->file.str()), earlier.end());
    std::erase_if(earlier, [&](const std::string &file) {
      return TreeText::isHeader(file) && !starts_.contains(file);
    });
    admitSome(earlier, "");
  }

  /// A file that uses no CUDA is parsed only for the sake of one that it calls, or that calls it.
  void admitReasonsToParse() {
    for (const std::string &file : Files(admitted_))
      if (!starts_.contains(file) && !parsed_.files.contains(file) && !TreeText::isHeader(file) &&
          explored_.insert(file).second)
        admit(text_.neighboursOf(file));
  }

  void admit(const Files &files, bool evenStarts = true) {
    for (const std::string &file : files)
      if (evenStarts || !starts_.contains(file))
        grew_ |= admitted_.insert(file).second;
  }

  /// The claims that are this shard's, and those that could displace one of them, and so on.
  static std::vector<const checks::Claim *>
  touching(llvm::ArrayRef<checks::Claim> claims,
           llvm::function_ref<bool(const checks::Claim &)> isOwn) {
    llvm::DenseMap<std::pair<ir::Name, unsigned>, std::vector<const checks::Claim *>> byLine;
    llvm::SetVector<const checks::Claim *, std::vector<const checks::Claim *>> open;
    for (const checks::Claim &claim : claims) {
      for (const ir::Span &span : claim.spans)
        byLine[{span.file, span.line}].push_back(&claim);
      if (isOwn(claim))
        open.insert(&claim);
    }
    for (std::size_t index = 0; index < open.size(); ++index)
      for (const ir::Span &span : open[index]->spans)
        open.insert_range(std::exchange(byLine[{span.file, span.line}], {}));
    return open.takeVector();
  }

  Linter &linter_;
  ParsePool &pool_;
  TreeText text_;
  const Files own_;
  Files admitted_;   ///< Those that are parsed if a whole lint would parse them.
  Files firstFiles_; ///< Those that a whole lint begins with.
  Files starts_;     ///< Those, and the ones that it may parse alone for lack of an includer.
  Files explored_;
  bool grew_ = false;
  Statistics::Seconds analysing_{};
  ParsedProgram parsed_;
  std::map<std::string, frontend::ParsedFile> shelf_; ///< Parsed before, and not in `parsed_`.
};

} // namespace

llvm::Expected<LintOutcome> lintShard(Linter &linter, Shard shard, ParsePool &pool) {
  return ShardLint(linter, shard, pool).run();
}

} // namespace cutidy::tool
