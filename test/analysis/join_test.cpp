#include "analysis/memory/join.h"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <ostream>
#include <random>

namespace cutidy::analysis {
namespace {

using contracts::Space;

constexpr int rounds = 300;
constexpr std::int64_t slots = 4; ///< Each of numbers and of pointers.

/// A state, and values of the two inputs for which it is true.
struct Path {
  State state;
  std::array<std::int64_t, 2> inputs;
};

/// What a check could learn from one value. Two joins that differ only in names give equal ones.
struct Known {
  Range range;
  std::string formula; ///< Unless it was lost.
  ObjectId object = 0; ///< Unless it stands for several.
  Space space = Space::Unknown;
  bool released = false;
  bool undefined = false;

  bool operator==(const Known &) const = default;
  friend std::ostream &operator<<(std::ostream &out, const Known &k) {
    return out << k.range.low << ".." << k.range.high << " '" << k.formula << "' object "
               << k.object << " space " << static_cast<int>(k.space) << " released " << k.released
               << " undefined " << k.undefined;
  }
};

/// Makes random paths through one function, which has a local array and three allocations.
class Paths {
public:
  Paths() {
    for (const auto [index, input] : llvm::enumerate(inputs_))
      input = world_.symbols().fresh(Definition::Input, 1, static_cast<std::int64_t>(index));
  }

  Path make() {
    Path path{State(world_), {pick(9), pick(9)}};
    State &state = path.state;
    for (const auto [input, value] : llvm::zip(inputs_, path.inputs))
      if (pick(3) != 0)
        state.facts.assume(input, {value - pick(3) - 1, value + pick(3)});
    for (ObjectId id = local_ + 1; id <= local_ + allocations; ++id) {
      Object &object = state.create(id);
      object.kind = Object::Kind::Allocation;
      object.space = pick(4) == 0 ? Space::Pinned : Space::Device;
      object.family = "cuda";
      object.extent = Value::of(number() * 4);
      object.released = pick(4) == 0;
    }
    state.create(local_).kind = Object::Kind::Local;
    for (std::int64_t slot = 0; slot < 2 * slots; ++slot)
      if (pick(5) != 0)
        state.store(address(slot), pointerSize, slot < slots ? Value::of(number()) : pointer());
    state.registers = {Value::of(number()), pointer()};
    return path;
  }

  /// All that the state holds, in the same order for any state.
  [[nodiscard]] std::vector<Value> valuesOf(State &state) const {
    std::vector<Value> values = state.registers;
    for (std::int64_t slot = 0; slot < 2 * slots; ++slot)
      values.push_back(state.load(address(slot), pointerSize));
    for (ObjectId id = local_ + 1; id <= local_ + allocations; ++id)
      values.insert(values.end(), {Value::at(id), state.find(id)->extent});
    values.insert(values.end(), {Value::of(inputs_[0]), Value::of(inputs_[0] - inputs_[1])});
    return values;
  }

  [[nodiscard]] std::vector<Known> knowledgeOf(State state) const {
    std::vector<Known> all;
    for (const Value &value : valuesOf(state)) {
      const Object *object = state.find(value.object);
      all.push_back({.range = state.facts.range(value.number),
                     .object = object != nullptr && object->exact ? value.object : 0,
                     .space = state.spaceOf(value),
                     .released = object != nullptr && object->released,
                     .undefined = value.undefined});
      if (!value.undefined && !world_.symbols().isLost(value.number))
        all.back().formula = std::to_string(value.number.hash());
    }
    return all;
  }

  /// Whether all that `joined` says is true of the path.
  [[nodiscard]] bool covers(State joined, Path path) const {
    const std::vector<Value> claimed = valuesOf(joined);
    const std::vector<Value> actual = valuesOf(path.state);
    return llvm::all_of(llvm::zip_equal(claimed, actual), [&](const auto &pair) {
      return isTrue(std::get<0>(pair), joined, std::get<1>(pair), path);
    });
  }

private:
  static constexpr ObjectId allocations = 3;

  [[nodiscard]] bool isTrue(const Value &claim, const State &joined, const Value &actual,
                            const Path &path) const {
    if (actual.undefined || claim.undefined)
      return actual.undefined;
    const Object *claimed = joined.find(claim.object);
    const Object *real = path.state.find(actual.object);
    if (claimed != nullptr && real == nullptr)
      return claim.maybeNull;
    if (claimed == nullptr && real != nullptr)
      return joined.facts.range(claim.number) == Range();
    if (claimed != nullptr &&
        ((claimed->exact && claim.object != actual.object) ||
         (claimed->space != Space::Unknown && claimed->space != real->space) ||
         (claimed->released && !real->released)))
      return false;
    const std::int64_t number = evaluate(actual.number, path).constantTerm();
    return joined.facts.range(claim.number).contains(number) &&
           evaluate(claim.number, path).constant().value_or(number) == number;
  }

  [[nodiscard]] Polynomial evaluate(Polynomial value, const Path &path) const {
    for (const auto [input, number] : llvm::zip(inputs_, path.inputs))
      value = value.substituted(input.symbol(), number);
    return value;
  }

  [[nodiscard]] Value address(std::int64_t slot) const {
    return Value::at(local_).plus(slot * pointerSize);
  }
  std::int64_t pick(std::uint64_t choices) {
    return static_cast<std::int64_t>(random_() % choices);
  }
  Polynomial number() { return inputs_.at(pick(2)) * (2 * pick(3)) + 4 * pick(2); }
  Value pointer() {
    const auto which = static_cast<ObjectId>(pick(allocations + 1));
    return which == 0 ? Value::of(0) : Value::at(local_ + which).plus(8 * pick(2));
  }

  std::mt19937_64 random_{2}; // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  ir::Unit unit_;
  Tree tree_{{&unit_}};
  Knowledge knowledge_{tree_};
  Program program_{knowledge_, unit_};
  World world_{program_, false};
  ObjectId local_ = world_.reserve(1 + allocations);
  std::array<Polynomial, 2> inputs_;
};

State joined(State into, const State &other) {
  Join(into, other).states();
  return into;
}

} // namespace

TEST_CASE("a join invents nothing: all that it says is true of each path, in any order") {
  Paths paths;
  for (int round = 0; round < rounds; ++round) {
    INFO("round " << round);
    const std::array<Path, 3> three = {paths.make(), paths.make(), paths.make()};
    const State two = joined(three[0].state, three[1].state);
    REQUIRE(paths.covers(two, three[0]));
    REQUIRE(paths.covers(two, three[1]));
    for (const State &all : {joined(two, three[2].state), joined(three[2].state, two)})
      for (const Path &path : three)
        REQUIRE(paths.covers(all, path));
  }
}

TEST_CASE("one path does not pass for a join, so the test above can fail") {
  Paths paths;
  const Path first = paths.make();
  CHECK(paths.covers(first.state, first));
  CHECK_FALSE(paths.covers(first.state, paths.make()));
}

TEST_CASE("a join is idempotent and commutative, and keeps what the paths agree on") {
  Paths paths;
  for (int round = 0; round < rounds; ++round) {
    INFO("round " << round);
    const State left = paths.make().state;
    const State right = paths.make().state;
    State twin = left;
    for (const auto &[id, object] : left.objects())
      twin.edit(id); // Objects that are shared would not be looked at.
    REQUIRE(paths.knowledgeOf(joined(left, twin)) == paths.knowledgeOf(left));

    const std::vector<Known> both = paths.knowledgeOf(joined(left, right));
    const std::vector<Known> reversed = paths.knowledgeOf(joined(right, left));
    for (const auto [one, other] : llvm::zip_equal(both, reversed))
      REQUIRE(one == other);
    const std::vector<Known> ofLeft = paths.knowledgeOf(left);
    const std::vector<Known> ofRight = paths.knowledgeOf(right);
    for (const auto [first, second, result] : llvm::zip_equal(ofLeft, ofRight, both))
      if (Known kept = result; first == second) {
        // Two paths can get one range from different facts, and only facts are joined.
        kept.range = first.range;
        REQUIRE(kept == first);
      }
  }
}

TEST_CASE("joining a path again takes no more away") {
  Paths paths;
  for (int round = 0; round < rounds; ++round) {
    INFO("round " << round);
    const State right = paths.make().state;
    const State once = joined(paths.make().state, right);
    const std::vector<Known> before = paths.knowledgeOf(once);
    const std::vector<Known> after = paths.knowledgeOf(joined(once, right));
    for (const auto [first, second] : llvm::zip_equal(before, after)) {
      CAPTURE(first, second);
      REQUIRE(second.range == first.range);
      REQUIRE(second.formula == first.formula);
      REQUIRE(second.object == first.object);
      REQUIRE(second.released == first.released);
    }
  }
}

TEST_CASE("merging leaves few enough states, and one that is true of each path") {
  Paths paths;
  for (std::size_t most = 1; most <= 12; ++most) {
    std::vector<Path> all;
    States states;
    while (states.size() < 12)
      states.push_back(all.emplace_back(paths.make()).state);
    mergePaths(states, most, 0);
    REQUIRE(states.size() <= most);
    for (const Path &path : all)
      REQUIRE(llvm::any_of(states, [&](const State &state) { return paths.covers(state, path); }));
  }
}

} // namespace cutidy::analysis
