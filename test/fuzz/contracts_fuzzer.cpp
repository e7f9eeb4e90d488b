// One row of the contracts' notation.

#include "contracts/contract.h"
#include "test/fuzz/harness.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::fuzz {
namespace {

using contracts::Term;

std::size_t operandsOf(Term::Kind kind) {
  if (kind == Term::Kind::Choose)
    return 3;
  if (kind >= Term::Kind::Add)
    return 2;
  return kind >= Term::Kind::Member ? 1 : 0;
}

void checkTerm(const Term &term, std::size_t parameters) {
  require(term.operands.size() == operandsOf(term.kind), "a term has its operands");
  require(term.kind != Term::Kind::Parameter || std::cmp_less(term.number, parameters),
          "a parameter exists");
  for (const Term &operand : term.operands)
    checkTerm(operand, parameters);
}

} // namespace

std::vector<std::string> seeds() {
  return {
      "gpu::alloc(out, n): allocate(*out, pinned, zeroed, bytes=n*element(*out), family=pool)",
      "copy(to, from, p, s): write(to, device, bytes=p.width, rows=p.size[1], pitch=(p.a+1)/2-3) "
      "read(from, host, when=p.kind==1 ? 1 : unknown) copy() queue(s)",
      "make(): create(result, family=plan) finishAll()",
  };
}

void check(llvm::StringRef input) {
  const auto parsed = contracts::parseContract(input);
  if (const auto *error = std::get_if<contracts::SyntaxError>(&parsed)) {
    require(!error->message.empty(), "an error says what is wrong");
    return;
  }
  const auto &contract = std::get<contracts::Contract>(parsed);
  for (const contracts::Clause &clause : contract.clauses)
    for (const Term &term : llvm::make_second_range(clause.terms))
      checkTerm(term, contract.parameters.size());
}

} // namespace cutidy::fuzz
