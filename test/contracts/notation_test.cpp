#include "contracts/table.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace cutidy::test {

using namespace contracts;

namespace {

Contract contractFor(std::string_view name, std::size_t arguments) {
  return findContract(name, arguments).value_or(Contract{});
}

} // namespace

TEST_CASE("every built-in row parses, and no two are for the same call") {
  std::set<std::pair<std::string, std::size_t>> calls;
  std::string faults;
  for (const Row &row : builtInRows()) {
    const auto parsed = parseContract(row.text());
    if (const auto *error = std::get_if<SyntaxError>(&parsed))
      faults += row.name + ": " + error->message + "\n";
    else if (!calls.emplace(row.name, std::get<Contract>(parsed).parameters.size()).second)
      faults += row.name + " has two rows\n";
  }
  INFO(faults);
  CHECK(faults.empty());
  CHECK(calls.contains({"cudaMemcpy", 4}));
}

TEST_CASE("a row's fault is named") {
  const auto [row, message] = GENERATE(table<std::string, std::string>({
      {"", "expected a name at the end"},
      {"f(p) read(p)", "expected ':' before 'read(p)'"},
      {"f(p): read(p", "expected ')' at the end"},
      {"f(p): reed(p)", "'reed' is not a clause (allocate, "},
      {"f(p): read()", "a clause lacks its subject"},
      {"f(p): read(q)", "'q' is not a parameter of f"},
      {"f(p): read(p, gpu)", "'gpu' is not a side"},
      {"f(p): allocate(*p, cpu)", "'cpu' is not a space"},
      {"f(p, n): read(p, size=n)", "'size' is not a key"},
      {"f(p, n): read(p[n])", "an index must be a number"},
      {"f(p): read(" + std::string(100, '(') + "p", "a term is nested too deeply"},
  }));
  const auto parsed = parseContract(row);
  REQUIRE(std::holds_alternative<SyntaxError>(parsed));
  CHECK_THAT(std::get<SyntaxError>(parsed).message, Catch::Matchers::StartsWith(message));
}

TEST_CASE("terms bind as in C") {
  const auto parsed = parseContract("f(p, n): read(p, bytes=n == 0 ? 1 : 2 + n*3)");
  const Term &choice = *std::get<Contract>(parsed).clauses.at(0).find(Key::Bytes);
  REQUIRE(choice.kind == Term::Kind::Choose);
  CHECK(choice.operands.at(0).kind == Term::Kind::Equal);
  CHECK(choice.operands.at(2).kind == Term::Kind::Add);
  CHECK(choice.operands.at(2).operands.at(1).kind == Term::Kind::Multiply);
}

TEST_CASE("braces make one row stand for several functions") {
  std::vector<std::string> texts;
  for (const Row &row :
       splitRows("", "# A comment.\nf{S,\n  D}{,x}\n  (p): release(p, family=g{})\n\nh():"))
    texts.push_back(row.text());
  CHECK(texts == std::vector<std::string>{
                     "fS(p): release(p, family=gS)", "fSx(p): release(p, family=gS)",
                     "fD(p): release(p, family=gD)", "fDx(p): release(p, family=gD)", "h():"});
}

TEST_CASE("the number of arguments picks the row") {
  CHECK(contractFor("cub::DeviceScan::InclusiveSum", 5).find(Verb::Update) != nullptr);
  CHECK(contractFor("cub::DeviceScan::InclusiveSum", 6).find(Verb::Update) == nullptr);
  CHECK(contractFor("cub::DeviceScan::InclusiveSum", 7).parameters.size() == 6);
  CHECK(contractFor("cublasSgemm_v2", 14).name == "cublasSgemm");
  CHECK(contractFor("cuCtxCreate_v4", 4).name == "cuCtxCreate");
  CHECK_FALSE(findContract("cublasSgemm", 13));
  CHECK(findContract("cudaMemcpyToSymbol", 3));
}

TEST_CASE("an NPP function without a context has the contract of the one with it") {
  CHECK(isCudaFunction("nppiSum_8u_C1R"));
  CHECK(contractFor("nppiSum_8u_C1R", 5).name == "nppiSum_8u_C1R");
  CHECK_FALSE(findContract("nppiSum_8u_C1R", 6));
  const auto scratchOf = [](std::size_t arguments) {
    return contractFor("nppsSum_32f", arguments).find(Verb::Scratch)->find(Key::Subject)->number;
  };
  CHECK(scratchOf(4) == 3);
  CHECK(scratchOf(5) == 4);
}

TEST_CASE("all scratch has a query, and what is made can be released") {
  std::map<Verb, std::set<std::string>> families;
  for (const Row &row : builtInRows()) {
    const auto parsed = parseContract(row.text());
    for (const Clause &clause : std::get<Contract>(parsed).clauses)
      // Memory of no family is released by its owner, as an image's is.
      if (clause.verb != Verb::Allocate || !clause.family.empty())
        families[clause.verb].insert(clause.family.empty() ? row.name : clause.family);
  }
  families[Verb::Query].erase("any");
  CHECK(families[Verb::Scratch].contains("nppsSum_32f"));
  std::vector<std::string> unpaired;
  for (const auto &[first, second] : {std::pair(Verb::Scratch, Verb::Query),
                                      {Verb::Create, Verb::Destroy},
                                      {Verb::Allocate, Verb::Release}})
    std::ranges::set_symmetric_difference(families[first], families[second],
                                          std::back_inserter(unpaired));
  CAPTURE(unpaired);
  CHECK(unpaired.empty());
}

} // namespace cutidy::test
