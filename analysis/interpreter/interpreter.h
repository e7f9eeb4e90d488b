#pragma once

#include "analysis/events.h"
#include "analysis/field_ledger.h"
#include "analysis/kernels/summary.h"

#include "analysis/ending.h"
#include <map>

namespace cutidy::analysis {

/// Runs a function on abstract values. All paths move through the code together, so a few more of
/// them cost a few times the work however deep the calls go.
class Interpreter {
public:
  /// With `callsCanFail`, a CUDA call has a path on which it fails.
  Interpreter(World &world, Observer &observer, FieldLedger &ledger, KernelSummaries &kernels,
              bool callsCanFail = false)
      : world_(world), program_(world.program()), observer_(observer), ledger_(ledger),
        kernels_(kernels), callsCanFail_(callsCanFail) {}

  /// Runs a function with unknown arguments.
  Ending runEntry(const Routine &entry);

  /// Runs a kernel with unknown arguments, and tells `recorder` what it touches.
  void runKernel(const Routine &kernel, KernelRecorder &recorder);

  // For the models of calls.
  [[nodiscard]] const KernelSummary &summaryOf(const Routine &kernel) const {
    return kernels_.of(kernel);
  }
  /// Null in host code.
  [[nodiscard]] KernelRecorder *device() const { return device_; }
  /// After a mistake that derails the program, what fails to happen says nothing more.
  void noteBrokenCode() { sawBrokenCode_ = true; }
  /// What a CUDA call returns.
  Value status();
  /// Checks what any call into CUDA must: its context, and that its arguments are alive.
  void beginCudaCall(State &state, const ir::Call &call, bool usesArguments);
  void runCallback(const State &state, const Value &function);
  void reportRace(State &state, const Value &pointer, Race::Kind kind, ir::Name text);
  [[nodiscard]] World &world() const { return world_; }
  [[nodiscard]] const ir::Type *type(ir::Name key) const { return program_.type(key); }
  [[nodiscard]] const ir::Unit &unit() const { return *active_->routine->unit; }
  [[nodiscard]] const ir::Instruction &instruction() const { return *active_->instruction; }
  [[nodiscard]] Site site() const { return {instruction().span, active_->frame}; }
  [[nodiscard]] Value get(const State &state, ir::Register reg) const;
  void set(State &state, ir::Register reg, Value value) const;
  /// A register for a model's own value, which goes with each path through calls and joins.
  ir::Register hold(States &states, llvm::function_ref<Value(State &)> value) const;

  void send(const Event &event, const State &state) {
    observer_.observe(event, {state, site(), instruction()});
  }
  void endStep(const States &states);
  void accessFromHost(State &state, const Value &pointer, bool writes, ir::Name text,
                      ir::Name callee = {});
  /// A call takes the pointer for the device's; `isFetched` if it copies from it to the host.
  void useOnDevice(State &state, const Value &pointer, bool isFetched);
  Value load(State &state, const Value &address, const ir::Type *type);
  void store(State &state, const Value &address, const ir::Type *type, const Value &value);
  Value unknownValue(const ir::Type *type, Definition definition, std::int64_t part = 0);
  /// Notes that code which is not followed may put anything at the address.
  void distrust(const Value &address);

  /// Leaves the result in `State::returned`.
  void call(States &states, const ir::Call &call, const Callee &callee);
  /// Calls a function pointer, or the object of class `functor` at that address.
  void callValue(States &states, ir::Register callable, const ir::Type *functor, ir::Call call);
  void skipCall(State &state, const ir::Call &call, const Routine *body);
  /// Gives an argument to code that is not followed. `unknown` names what that writes.
  void handOver(State &state, const ir::Call &call, const ir::Argument &argument,
                const Polynomial &unknown);
  void destroy(States &states, ir::Register address, const ir::Type *type, bool dynamic = false);
  void release(State &state, const Release &release);

private:
  /// What the test at the head of a loop showed in one pass.
  struct LoopRun {
    const Loop *loop = nullptr;
    Symbol counter = 0; ///< 0 while iterations are run one by one.
    std::size_t iteration = 0;
    std::size_t firstTest = 0;
    bool tested = false;
    bool forked = false;
    std::optional<std::int64_t> gap; ///< Between the counter and its limit.
  };

  struct Activation {
    const Routine *routine = nullptr;
    const Frame *frame = nullptr;
    std::size_t firstRegister = 0;
    ObjectId firstLocal = 0;
    const ir::Instruction *instruction = nullptr;
    std::map<std::size_t, States> waiting; ///< Paths that have jumped, by where they land.
    States returned;
    LoopRun *loop = nullptr;
  };

  // entry.cpp
  void runWithUnknownArguments(States &states, const Routine &routine, const Value &self);
  void runMethods(States states, const Routine &constructor, const Value &self);
  void forgetPlaceholders(State &state, const Value &object, const ir::Type *type);

  void applyGiven(State &state, const Routine &routine, const ir::Call &call);

  // lifetimes.cpp
  void collectGarbage(States &states, bool isEnding);
  void destroyGlobals(States states);
  void endLocal(State &state, ObjectId id);

  // control_flow.cpp
  void run(States states, std::size_t position, std::size_t end, bool atLoopHead);
  void branch(States &states, std::size_t position);
  void jump(State state, std::size_t target) const;
  [[nodiscard]] Decision decisionOn(const Polynomial &condition) const;
  void merge(States &states);
  [[nodiscard]] bool isOverBudget() const;
  [[nodiscard]] bool isExhausted() const;

  // loops.cpp
  void runLoop(States states, std::size_t head, const Loop &loop);
  States runIteration(States states, std::size_t head, LoopRun &run);
  void summariseLoop(const States &before, States after, std::size_t head, const Loop &loop,
                     Step start);
  [[nodiscard]] std::size_t mostIterations(const Loop &loop) const;
  bool testLoop(State &state, const Polynomial &condition, std::size_t position);

  // instructions.cpp
  void execute(States &states);
  void execute(State &state);
  Value evaluate(State &state);
  void declare(State &state, std::size_t local, const Value &length) const;
  Value member(const State &state) const;
  Value element(const State &state);
  Value convert(State &state) const;
  Value arithmetic(State &state);
  Value literal();
  Value allocateOnHeap(State &state);
  void nameAfterPlace(const State &state, const Value &address, const Value &value);

  // globals.cpp
  void touchGlobal(States &states);
  ObjectId globalObject(const Variable &variable);
  void forgetGlobals(State &state, const Effects *effects);

  // calls.cpp
  void executeCall(States &states);
  void callVirtual(States &states, const ir::Call &call);
  [[nodiscard]] bool shouldFollow(const States &states, const ir::Call &call,
                                  const Routine &callee) const;
  [[nodiscard]] bool isGivenCudaMemory(const States &states, const ir::Call &call,
                                       const Routine &callee) const;
  bool hasRoomToNest();
  void enter(States &states, const ir::Call &call, const Routine &callee);
  void bind(State &state, const ir::Call &call, Activation &callee);
  void findStranded(State &state, const ir::Call &call, const Activation &callee);

  World &world_;
  const Program &program_;
  Observer &observer_;
  FieldLedger &ledger_;
  KernelSummaries &kernels_;
  bool callsCanFail_;
  KernelRecorder *device_ = nullptr;
  /// Set while code runs where CUDA may not be called.
  std::optional<ForbiddenCall> forbidden_;
  bool sawBrokenCode_ = false;
  bool nestedTooDeep_ = false;
  Activation *active_ = nullptr;
  std::size_t loopDepth_ = 0;
  std::size_t steps_ = 0;
  /// The steps after which only small functions are followed. Three times as many end the analysis.
  std::size_t budget_ = 100'000;
  bool isMain_ = false;
  bool isOnlyForHost_ = true;
};

/// Calls `run` once for each distinct key, on the paths that have it, and gathers what is left.
template <class KeyOf, class Run>
void forEachGroup(States &states, KeyOf keyOf, Run run) {
  std::vector<std::pair<decltype(keyOf(states.front())), States>> groups;
  for (State &state : states) {
    const auto key = keyOf(state);
    auto group =
        std::ranges::find_if(groups, [&](const auto &entry) { return entry.first == key; });
    if (group == groups.end())
      group = groups.emplace(group, key, States());
    group->second.push_back(std::move(state));
  }
  states.clear();
  for (auto &[key, group] : groups) {
    run(key, group);
    std::ranges::move(group, std::back_inserter(states));
  }
}

} // namespace cutidy::analysis
