#include "tool/shard/owners.h"

#include "frontend/project/source_tree.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace cutidy::tool {
namespace {

/// In units of what a small CUDA file takes to parse, times 16.
std::uint64_t costOf(const std::string &file, const frontend::SourceScan &scan) {
  const frontend::FileKind kind = frontend::kindOf(file);
  if (kind == frontend::FileKind::Header)
    return 0;
  if (kind != frontend::FileKind::Cuda && scan.cudaCalls.empty())
    return 1;
  const auto isHeavy = [](const frontend::Include &include) {
    return include.name.starts_with("thrust/") || include.name.starts_with("cub/");
  };
  constexpr std::size_t wordsPerUnit = 32;
  return (llvm::any_of(scan.includes, isHeavy) ? 96 : 16) + (scan.words.size() / wordsPerUnit);
}

} // namespace

std::set<std::string> shareOf(frontend::Project &project, Shard shard) {
  const std::set<std::string> &files = project.scope().files;
  std::uint64_t total = 0;
  for (const std::string &file : files)
    total += costOf(file, project.scan(file));
  // With nothing but headers, each counts the same.
  const std::uint64_t extra = total == 0 ? 1 : 0;
  total += extra * files.size();

  std::set<std::string> share;
  std::uint64_t before = 0;
  for (const std::string &file : files) {
    const std::uint64_t cost = costOf(file, project.scan(file)) + extra;
    const std::uint64_t middle = std::min(before + (cost / 2), total - 1);
    if (middle * shard.count / total + 1 == shard.index)
      share.insert(file);
    before += cost;
  }
  return share;
}

Origins::Origins(const analysis::Program &program, const std::set<std::string> &starts)
    : starts_(starts) {
  llvm::DenseMap<const ir::Global *, const ir::Unit *> homes;
  for (const ir::Unit &unit : program.units()) {
    for (const ir::Global &global : unit.globals)
      homes[&global] = &unit;
    for (const ir::Inclusion &inclusion : unit.inclusions)
      firstWithLine_.try_emplace({inclusion.span.file, inclusion.span.line}, &unit);
  }
  for (const analysis::Routine &routine : program.routines()) {
    for (const ir::Instruction &instruction : routine.function->code)
      firstWithLine_.try_emplace({instruction.span.file, instruction.span.line}, routine.unit);
    for (const analysis::Callee &callee : routine.callees) {
      if (callee.body == nullptr)
        continue;
      leadingTo_[callee.body->unit].insert(routine.unit);
      if (callee.body->effects.callsCuda)
        leadingTo_[routine.unit].insert(callee.body->unit);
    }
  }
  for (const ir::Unit &unit : program.units())
    for (const ir::Global &global : unit.globals)
      if (const analysis::Variable *variable = program.variable(global.key, unit);
          variable != nullptr && !global.defined && variable->global->defined &&
          program.innermost(program.type(global.type))->kind >= ir::TypeKind::Pointer)
        leadingTo_[&unit].insert(homes[variable->global]);
}

const ir::Unit *Origins::unitOf(const checks::Claim &claim) const {
  if (claim.entry != nullptr)
    return claim.entry;
  const ir::Span &span = claim.spans.front();
  return firstWithLine_.lookup({span.file, span.line});
}

const ir::Unit *Origins::startOf(const ir::Unit *unit) const {
  llvm::DenseSet<const ir::Unit *> seen = {unit};
  for (std::vector<const ir::Unit *> level = {unit}; unit != nullptr && !level.empty();) {
    llvm::sort(level); // Units lie in order of path.
    std::vector<const ir::Unit *> next;
    for (const ir::Unit *each : level) {
      if (starts_.contains(each->file.str()))
        return each;
      for (const ir::Unit *other : leadingTo_.lookup(each))
        if (seen.insert(other).second)
          next.push_back(other);
    }
    level = std::move(next);
  }
  return nullptr;
}

} // namespace cutidy::tool
