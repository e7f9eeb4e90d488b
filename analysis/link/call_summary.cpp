#include "analysis/link/call_summary.h"

#include "analysis/link/tree.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::analysis {

using ir::Op;
using ir::TypeKind;

namespace {

/// One thing that a value may point to.
struct Pointee {
  enum class Kind : std::uint8_t {
    Argument, ///< `bytes` of what parameter `index` points to.
    Beyond,   ///< Anything reached through a pointer that is held in those bytes.
    Local,    ///< Local `index`.
    Other,    ///< A global, the heap, or what a callee returned.
  };
  enum class Fit : std::uint8_t { Exact, InArray, Anywhere };

  Kind kind = Kind::Other;
  std::uint32_t index = 0;
  ByteRange bytes;
  Fit fit = Fit::Anywhere; ///< With `Exact` the pointer is at `bytes.begin`.
  bool isArray = false;

  /// The bytes that an access of `range`, counted from this pointer, lands in.
  [[nodiscard]] ByteRange landing(ByteRange range) const {
    if (fit == Fit::Exact && range.isBounded())
      return {bytes.begin + range.begin, bytes.begin + range.end};
    return bytes.isBounded() ? bytes : ByteRange();
  }
  bool operator==(const Pointee &) const = default;
};

using Kind = Pointee::Kind;
using Pointees = llvm::SmallVector<Pointee, 2>;

/// Adds `range` to `ranges`. Returns false if it was already covered.
bool addRange(llvm::SmallVectorImpl<ByteRange> &ranges, ByteRange range) {
  constexpr std::size_t mostRanges = 32;
  if (llvm::any_of(ranges, [&](const ByteRange &known) {
        return known.begin <= range.begin && range.end <= known.end;
      }))
    return false;
  if (!range.isBounded() || ranges.size() == mostRanges)
    ranges.assign({ByteRange()});
  else
    ranges.push_back(range);
  return true;
}

/// Adds `more` to `all`, and returns whether anything was new. A loop such as `p = &p->next` would
/// add entries for ever, so past a limit new ones lose their byte range.
bool addAll(Pointees &all, const Pointees &more) {
  constexpr std::size_t mostPrecise = 12;
  bool changed = false;
  for (const Pointee &each : more) {
    const Pointee vague{.kind = each.kind, .index = each.index};
    if (llvm::is_contained(all, each) || llvm::is_contained(all, vague))
      continue;
    all.push_back(all.size() < mostPrecise ? each : vague);
    changed = true;
  }
  return changed;
}

/// Follows where a function's pointer parameters go, ignoring the order of its statements.
class Summariser {
public:
  using Lookup = llvm::function_ref<const CallSummary *(const Routine &)>;

  Summariser(const Tree &tree, const Routine &routine, Lookup summaryOf)
      : tree_(tree), routine_(routine), body_(routine.body()), summaryOf_(summaryOf),
        registers_(body_.registers), locals_(body_.locals.size()) {}

  CallSummary run() && {
    constexpr int mostPasses = 16;
    summary_.parameters.resize(routine_.function->parameters);
    for (std::uint32_t index = 0; index < routine_.function->parameters; ++index)
      locals_[index] = {{Kind::Argument, index, {0, ByteRange::far}, Pointee::Fit::Exact}};
    registers_[ir::resultAddress] = {Pointee()};
    changed_ = true;
    for (int pass = 0; pass < mostPasses && std::exchange(changed_, false); ++pass)
      for (const ir::Instruction &instruction : body_.code)
        step(instruction);
    // Be conservative if the passes did not converge, or if some of the code did not parse.
    if (changed_ || routine_.function->broken)
      for (ParameterUse &use : summary_.parameters)
        use.keeps = true;
    return std::move(summary_);
  }

private:
  [[nodiscard]] ByteRange sizeOf(ir::Name type) const {
    const std::int64_t size = tree_.type(type)->size;
    return size > 0 ? ByteRange{0, size} : ByteRange();
  }

  void step(const ir::Instruction &instruction) {
    const Pointees first = registers_[instruction.a];
    const ByteRange accessed = sizeOf(instruction.type);
    switch (instruction.op) {
    case Op::Store:
      store(first, accessed, registers_[instruction.b]);
      break;
    case Op::Copy:
      store(first, accessed, load(registers_[instruction.b], accessed));
      break;
    case Op::Clear:
    case Op::SetClass:
      store(first, accessed, {});
      break;
    case Op::Delete:
      use(first, {.frees = true});
      break;
    case Op::Forget:
    case Op::Destroy:
    case Op::Return:
      use(first, {.keeps = true});
      break;
    case Op::Call:
      call(body_.calls[instruction.number]);
      registers_[instruction.result] = {Pointee()};
      break;
    case Op::Move: // Both arms of a `?:` move into one register.
      addAll(registers_[instruction.result], first);
      break;
    default:
      if (instruction.result != 0)
        registers_[instruction.result] = evaluate(instruction, first);
    }
  }

  Pointees evaluate(const ir::Instruction &instruction, Pointees first) {
    switch (instruction.op) {
    case Op::Local:
      return {{.kind = Kind::Local, .index = static_cast<std::uint32_t>(instruction.number)}};
    case Op::Load: {
      const ir::Type *type = tree_.type(instruction.type);
      const Pointees held = load(first, sizeOf(instruction.type));
      const bool canBeAddress =
          type->kind != TypeKind::Float && (type->size == 0 || type->size >= 8);
      return canBeAddress ? held : Pointees();
    }
    case Op::Member:
      for (Pointee &each : first)
        narrowToMember(each, instruction);
      return first;
    case Op::AddressOf:
    case Op::Convert:
      return first;
    case Op::Constant:
    case Op::SizeOf:
    case Op::Equal:
    case Op::Less:
    case Op::Not:
      return {};
    default:
      break;
    }
    if (instruction.a == 0 || instruction.op == Op::New)
      return {Pointee()};
    // An index, or arithmetic on an integer that may hold an address.
    if (instruction.op != Op::Index)
      addAll(first, registers_[instruction.b]);
    for (Pointee &each : first)
      if (each.kind == Kind::Argument)
        each = each.isArray
                   ? Pointee{each.kind, each.index, each.bytes, Pointee::Fit::InArray, true}
                   : Pointee{each.kind, each.index};
    return first;
  }

  void narrowToMember(Pointee &pointee, const ir::Instruction &member) const {
    if (pointee.kind != Kind::Argument || pointee.fit != Pointee::Fit::Exact)
      return;
    const ir::Type *type = tree_.type(member.type);
    pointee.isArray = type->kind == TypeKind::Array;
    // A trailing `T data[1]` is C's idiom for an array of any length.
    const bool hasEnd = type->size > (pointee.isArray ? tree_.type(type->element)->size : 0);
    pointee.bytes.begin += member.number;
    pointee.bytes.end = hasEnd ? pointee.bytes.begin + type->size : ByteRange::far;
  }

  Pointees load(const Pointees &address, ByteRange range) {
    Pointees held;
    for (const Pointee &each : address) {
      if (each.kind == Kind::Argument)
        summary_.parameters[each.index].reads = true;
      if (each.kind == Kind::Local)
        addAll(held, locals_[each.index]);
      else
        addAll(held,
               {each.kind == Kind::Argument ? Pointee{Kind::Beyond, each.index, each.landing(range)}
                                            : each});
    }
    return held;
  }

  void store(const Pointees &address, ByteRange range, const Pointees &value) {
    bool staysInFrame = !address.empty();
    for (const Pointee &each : address) {
      staysInFrame &= each.kind == Kind::Local;
      if (each.kind == Kind::Local)
        changed_ |= addAll(locals_[each.index], value);
      else
        use(each, {.writes = {range}});
    }
    if (!staysInFrame)
      use(value, {.keeps = true});
  }

  void use(const Pointees &pointer, const ParameterUse &how) {
    for (const Pointee &each : pointer)
      use(each, how);
  }

  void use(const Pointee &pointee, const ParameterUse &how) {
    const bool follows = how.letsEscape() || !how.follows.empty();
    const bool writes = how.letsEscape() || !how.writes.empty();
    if (pointee.kind == Kind::Local) {
      useLocal(pointee.index, writes, follows);
    } else if (pointee.kind == Kind::Beyond && (writes || follows)) {
      addRange(summary_.parameters[pointee.index].follows, pointee.bytes);
    } else if (pointee.kind == Kind::Argument) {
      useArgument(pointee, how);
    }
  }

  void useLocal(std::uint32_t local, bool writes, bool follows) {
    if (writes)
      changed_ |= addAll(locals_[local], {Pointee()});
    // `escaping_` stops the recursion if locals point to each other in a cycle.
    if (!follows || llvm::is_contained(escaping_, local))
      return;
    escaping_.push_back(local);
    use(Pointees(locals_[local]), {.keeps = true});
    escaping_.pop_back();
  }

  void useArgument(const Pointee &pointee, const ParameterUse &how) {
    ParameterUse &own = summary_.parameters[pointee.index];
    own.reads |= how.reads;
    for (const ByteRange range : how.writes)
      addRange(own.writes, pointee.landing(range));
    for (const ByteRange range : how.follows)
      addRange(own.follows, pointee.landing(range));
    // Code that is given `&object->member` can change that member, but none beside it.
    if (how.letsEscape() && pointee.bytes.isBounded()) {
      addRange(own.writes, pointee.bytes);
      addRange(own.follows, pointee.bytes);
      return;
    }
    own.frees |= how.frees;
    own.keeps |= how.keeps;
    own.givesToDevice |= how.givesToDevice;
  }

  /// What a callee with no summary may do with an argument.
  static ParameterUse assumedUse(const ir::Call &call, const Callee &callee,
                                 const ir::Argument &argument) {
    const contracts::Contract *contract = callee.contract;
    if (contract != nullptr && contract->find(contracts::Verb::Release) != nullptr)
      return {.frees = true};
    if (call.kind == ir::CallKind::Launch || (contract != nullptr && contract->cuda))
      return {.givesToDevice = true};
    // The libraries keep no pointer to what they only read, but may copy pointers out of it.
    if (call.kind == ir::CallKind::Library && argument.readOnly)
      return {.reads = true, .follows = {ByteRange()}};
    return {.keeps = true};
  }

  void call(const ir::Call &call) {
    const Callee &callee = routine_.callees[call.link];
    const bool isPlain = callee.body != nullptr && callee.contract == nullptr &&
                         (call.kind == ir::CallKind::Direct || call.kind == ir::CallKind::Library);
    const CallSummary *known = isPlain ? summaryOf_(*callee.body) : nullptr;
    for (const auto [index, argument] : llvm::enumerate(call.arguments))
      use(Pointees(registers_[argument.value]), known != nullptr && index < known->parameters.size()
                                                    ? known->parameters[index]
                                                    : assumedUse(call, callee, argument));
    store(registers_[call.into], ByteRange(), {Pointee()});
  }

  const Tree &tree_;
  const Routine &routine_;
  const ir::Body &body_;
  Lookup summaryOf_;
  std::vector<Pointees> registers_;
  std::vector<Pointees> locals_; ///< For each local, all that a pointer stored in it may point to.
  llvm::SmallVector<std::uint32_t> escaping_;
  bool changed_ = false;
  CallSummary summary_;
};

} // namespace

CallSummary CallSummaries::summarise(const Routine &routine) const {
  constexpr int mostRounds = 8;
  // A call to itself starts out touching nothing, and touches more each round until that settles.
  // If it never does, or the recursion goes through another function, the callee is unknown code.
  CallSummary assumed{std::vector<ParameterUse>(routine.function->parameters)};
  for (int round = 0;; ++round) {
    bool usedAssumption = false;
    const auto summaryOf = [&](const Routine &callee) -> const CallSummary * {
      if (&callee != &routine || round == mostRounds)
        return callee.cycle < routine.cycle ? &summaries_.at(&callee) : nullptr;
      usedAssumption = true;
      return &assumed;
    };
    CallSummary found = Summariser(tree_, routine, summaryOf).run();
    if (!usedAssumption || found.parameters == assumed.parameters)
      return found;
    assumed = std::move(found);
  }
}

const CallSummary &CallSummaries::of(const Routine &routine) {
  const std::scoped_lock lock(mutex_);
  // Uses a work list, since a deep call chain would overflow the stack.
  for (std::vector<const Routine *> left = {&routine}; !left.empty();) {
    const Routine &next = *left.back();
    const std::size_t waiting = left.size();
    if (!summaries_.contains(&next))
      for (const auto [callee, call] : llvm::zip_equal(next.callees, next.function->outline.calls))
        if (callee.body != nullptr && call.kind != ir::CallKind::Launch &&
            callee.body->cycle < next.cycle && !summaries_.contains(callee.body))
          left.push_back(callee.body);
    if (left.size() > waiting)
      continue;
    if (!summaries_.contains(&next))
      summaries_.emplace(&next, summarise(next));
    left.pop_back();
  }
  return summaries_.at(&routine);
}

} // namespace cutidy::analysis
