#include "driver/witness.h"

#include "analysis/values/solver.h"
#include "analysis/values/valuation.h"
#include "checks/support/names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cutidy::driver {

using analysis::Constraint;
using analysis::Decision;
using analysis::Inputs;
using analysis::Polynomial;
using analysis::Range;
using analysis::Solution;
using analysis::State;
using analysis::Symbol;
using analysis::Symbols;

namespace {

/// Constraints that share inputs with each other, and with no other constraint. Each such problem
/// is solved alone, so that a hard one cannot spoil the answer to another.
struct Problem {
  Inputs inputs;
  std::vector<Constraint> constraints;
  bool decidesFault = false; ///< It has the fault's own condition, or a choice that leads to it.
};

void addTo(std::vector<Problem> &problems, const Symbols &symbols, const Constraint &constraint,
           bool decidesFault) {
  Problem joined{inputsIn(symbols, constraint.value), {constraint}, decidesFault};
  if (joined.inputs.empty())
    return;
  const Inputs own = joined.inputs;
  std::erase_if(problems, [&](Problem &other) {
    if (!llvm::set_intersects(own, other.inputs))
      return false;
    joined.inputs.merge(other.inputs);
    llvm::append_range(joined.constraints, other.constraints);
    joined.decidesFault |= other.decidesFault;
    return true;
  });
  problems.push_back(std::move(joined));
}

std::vector<Problem> problemsOf(const checks::Draft &draft, const State &state,
                                llvm::ArrayRef<const Decision *> choices,
                                llvm::ArrayRef<Polynomial> sizes) {
  const Symbols &symbols = state.world().symbols();
  std::vector<Problem> problems;
  for (const Constraint &fact : state.facts.constraints())
    addTo(problems, symbols, fact, false);
  for (const Polynomial &size : sizes)
    addTo(problems, symbols, {size, Range::atLeast(1)}, false);
  for (const Decision *choice : choices)
    addTo(problems, symbols, {choice->condition, Range::exactly(0), choice->side}, true);
  for (const auto &[input, number] : draft.example)
    addTo(problems, symbols, {Polynomial::of(input), Range::exactly(number)}, true);
  if (const auto &shortfall = draft.shortfall) {
    for (const Polynomial &size :
         {shortfall->needed - shortfall->available, shortfall->needed, shortfall->whole})
      addTo(problems, symbols, {size, Range::atLeast(1)}, true);
  }

  // A long function has thousands of provisos, and the latest are the likeliest to matter.
  constexpr std::size_t mostProvisos = 512;
  std::size_t count = 0;
  for (const analysis::Proviso *proviso = state.provisos;
       proviso != nullptr && !problems.empty() && count++ < mostProvisos;
       proviso = proviso->earlier) {
    const Constraint &constraint = proviso->constraint;
    const Inputs inputs = inputsIn(symbols, constraint.value);
    for (Problem &problem : problems)
      if (llvm::set_is_subset(inputs, problem.inputs) &&
          !llvm::is_contained(problem.constraints, constraint))
        problem.constraints.push_back(constraint);
  }
  return problems;
}

/// Most paths have only tested single inputs against constants, which needs no solver.
bool isPlainlySolvable(const Symbols &symbols, const Problem &problem) {
  const Symbol input = *problem.inputs.begin();
  analysis::Facts facts(symbols);
  return problem.inputs.size() == 1 &&
         facts.assume(Polynomial::of(input), symbols[input].representable) &&
         llvm::all_of(problem.constraints, [&](const Constraint &constraint) {
           const analysis::SymbolInfo &test = symbols[constraint.value.symbol()];
           const bool isTest = test.definition == analysis::Definition::Positive ||
                               test.definition == analysis::Definition::Zero;
           const auto terms = (isTest ? test.left : constraint.value).terms();
           if (terms.size() != 1 || terms.front().factors() != llvm::ArrayRef(input))
             return false;
           return constraint.isOutside
                      ? facts.assumeTruth(constraint.value - constraint.range.low, true)
                      : facts.assume(constraint.value, constraint.range);
         });
}

/// Whether a note may give the symbol a value. What the analysis lost, or CUDA decides, is not the
/// user's to choose.
bool isChoosable(const analysis::SymbolInfo &symbol) {
  return !symbol.lost && (symbol.definition == analysis::Definition::Input ||
                          symbol.definition == analysis::Definition::Content);
}

} // namespace

Witness::Witness(const checks::Draft &draft, const State &state,
                 llvm::ArrayRef<const Decision *> choices, llvm::ArrayRef<Polynomial> sizes)
    : state_(state), choices_(choices) {
  const Symbols &symbols = state.world().symbols();
  std::vector<Polynomial> amounts;
  if (draft.shortfall)
    amounts = {draft.shortfall->needed, draft.shortfall->available};
  std::vector<Polynomial> told = amounts;
  for (const Decision *choice : choices)
    told.push_back(choice->condition);
  std::vector<Polynomial> candidates;
  for (const Symbol input : inputsIn(symbols, told))
    if (isChoosable(symbols[input]))
      candidates.push_back(Polynomial::of(input));
  llvm::copy_if(amounts, std::back_inserter(candidates), [&](const Polynomial &size) {
    return !size.isConstant() && llvm::all_of(inputsIn(symbols, size), [&](Symbol input) {
      return isChoosable(symbols[input]);
    });
  });

  for (const Problem &problem : problemsOf(draft, state, choices, sizes)) {
    if (!problem.decidesFault && isPlainlySolvable(symbols, problem))
      continue;
    std::vector<Polynomial> wanted;
    llvm::copy_if(candidates, std::back_inserter(wanted), [&](const Polynomial &candidate) {
      return llvm::set_is_subset(inputsIn(symbols, candidate), problem.inputs);
    });
    const Solution solution = solve(symbols, problem.constraints, wanted);
    // A condition that the code merely tests on the way is taken to be satisfiable, unless Z3 shows
    // otherwise: programs seldom have dead code.
    if (solution.kind == Solution::Kind::Impossible ||
        (solution.kind == Solution::Kind::TooHard && problem.decidesFault)) {
      doubt_ = solution.kind == Solution::Kind::Impossible ? Doubt::NoWitness : Doubt::TooHard;
      return;
    }
    for (const auto [value, number] : llvm::zip(wanted, solution.values))
      values_.emplace_back(value, number);
  }
}

std::optional<std::int64_t> Witness::valueOf(const Polynomial &wanted) const {
  for (const auto &[value, number] : values_)
    if (value == wanted)
      return number;
  return wanted.constant();
}

std::string Witness::inputsOf(llvm::ArrayRef<Polynomial> values,
                              const analysis::Frame *frame) const {
  const checks::Names names(state_, frame);
  std::vector<std::string> parts;
  for (const Symbol input : inputsIn(state_.world().symbols(), values)) {
    const std::string name = names.ofNumber(Polynomial::of(input));
    const std::optional<std::int64_t> value = valueOf(Polynomial::of(input));
    // Some of the values without the others would not reproduce the fault.
    if (name.empty() || !value)
      return "";
    parts.push_back(llvm::formatv("{0} is {1}", name, *value));
  }
  return llvm::join(parts, " and ");
}

checks::Remark Witness::explain(const Decision &choice) const {
  const ir::Instruction &branch = *choice.branch;
  std::string text =
      llvm::formatv("this happens when {0} is {1}",
                    branch.text ? "'" + branch.text.str() + "'" : "this condition",
                    choice.side == (branch.form != ir::Form::Negation) ? "true" : "false");
  // For `if (pinned)` the branch says it all.
  const std::string inputs = inputsOf(choice.condition, choice.frame);
  if (!inputs.empty() && !inputs.starts_with(branch.text.str() + " is "))
    text += ", as when " + inputs;
  return {branch.span, text};
}

void Witness::explain(checks::Draft &draft, const analysis::Site &site) const {
  if (choices_.empty() && !draft.shortfall)
    return;
  const auto addNotes = [&](std::vector<checks::Remark> &notes, const analysis::Site &at) {
    for (const Decision *choice : choices_)
      if (choice->branch->span.file)
        notes.push_back(explain(*choice));
    if (!draft.shortfall)
      return;
    const auto &[needed, available, whole] = *draft.shortfall;
    const std::string inputs = inputsOf({needed, available}, at.frame);
    const std::optional<std::int64_t> used = valueOf(needed);
    const std::optional<std::int64_t> room = valueOf(available);
    if (!inputs.empty() && used && room)
      notes.push_back({at.span, llvm::formatv("when {0}, it needs {1} bytes and has {2}", inputs,
                                              *used, std::max<std::int64_t>(*room, 0))});
  };
  addNotes(draft.notes, site);
  const analysis::Frame *callee = site.frame;
  for (checks::CallerView &view : draft.callers) {
    addNotes(view.notes, {callee->call, callee->caller});
    callee = callee->caller;
  }
}

} // namespace cutidy::driver
