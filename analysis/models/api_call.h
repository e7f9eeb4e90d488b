#pragma once

#include "analysis/models/terms.h"

namespace cutidy::analysis {

/// One call on one path, as its contract describes it.
class ApiCall {
public:
  ApiCall(Machine &machine, State &state, const ir::Call &call, const contracts::Contract &contract)
      : machine_(machine), world_(machine.world()), state_(state), call_(call), contract_(contract),
        reader_(machine, state, call) {}

  void run();

private:
  using Clause = contracts::Clause;

  // api_call.cpp
  Value unknownResult();
  Meaning value(const Clause &clause, contracts::Key key) {
    return reader_.value(clause.find(key));
  }
  static ir::Name textOf(const Meaning &meaning) {
    return meaning.argument != nullptr ? meaning.argument->text : ir::Name();
  }
  /// The evidence for a result or output of the call that its contract does not describe.
  [[nodiscard]] Evidence undescribed() const {
    return world_.here(contract_.cuda ? Reason::NoContract : Reason::Input, call_.name);
  }
  /// The function's name as the program writes it, without a suffix such as `_v2`.
  [[nodiscard]] ir::Name name() const { return ir::Name(contract_.name); }
  bool applies(const Clause &clause);
  [[nodiscard]] bool does(contracts::Verb verb) const;
  void begin(const Transfer &event);
  void apply(const Clause &clause);
  void assign(const contracts::Term &target, const Value &assigned);
  void forgetUnnamed();
  void format(const Clause &clause);
  const Routine *kernelOf(const Clause &launch);
  void launch(const Clause &clause);
  void relate(const Clause &clause);

  // resources.cpp
  void allocate(const Clause &clause);
  void bind(const Clause &clause);
  void pad(ObjectId id, const Clause &clause);
  void create(const Clause &clause);
  void release(const Clause &clause);
  void pin(const Clause &clause);
  Polynomial deviceNamedBy(const Clause &clause, contracts::Key key);
  void reset(const Clause &clause);
  void query(const Clause &clause);
  void useScratch(const Clause &clause);
  [[nodiscard]] std::string_view familyOf(const Clause &clause) const;

  // buffers.cpp
  Operand buffer(const Clause &clause);
  void readRows(const Clause &clause, Operand &operand);
  bool isScaledByZero(const Clause &clause);
  contracts::Side systemOf(const Meaning &pointer);
  void addEach(const Clause &clause, Transfer &event);
  Transfer describeTransfer();
  /// For calls such as memcpy, which touch the buffer on the processor that makes them.
  void accessInCaller(const Operand &operand);
  void transfer(Transfer &event);
  void write(const Operand &target, const Operand *source, bool fillsWithZero);

  // ordering.cpp
  Stream streamOf(const Clause &clause, contracts::Key key);
  /// Whether this is a call of CUDA's own, and not one of a project's that a row describes.
  [[nodiscard]] bool entersDriver() const;
  [[nodiscard]] llvm::SmallVector<Pending, 3> usesOf(const Transfer &event, bool isThorough) const;
  void submit(const Transfer &event, const Stream &stream, bool blocksHost = false);
  void queueOnDefaultStream(const Transfer &event);
  void queueAlgorithm(const Transfer &event, bool isQueued);
  void queue(const Transfer &event);
  void allocateInOrder(ObjectId id, const Stream &stream);
  void releaseInOrder(const Meaning &released, const Stream &stream);
  void capture(const Clause &clause);
  void replay(const Clause &clause);
  void readElapsed(const Clause &clause);
  void finish(const Clause &clause);
  void order(const Clause &clause);

  Machine &machine_;
  World &world_;
  State &state_;
  const ir::Call &call_;
  const contracts::Contract &contract_;
  TermReader reader_;
  llvm::SmallVector<const Clause *> applying_;
};

} // namespace cutidy::analysis
