#include "test/contracts/comparison.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Regex.h>

#include <optional>

namespace cutidy::test {
namespace {

using contracts::Clause;
using contracts::Key;
using contracts::Term;
using contracts::Verb;

/// Iterators are template parameters, with names such as `InputIteratorT` or `ForwardIt`.
bool isAddress(const Declared &declared) {
  static const llvm::Regex address("^CUdeviceptr$|Iterator|It[0-9]?$");
  return declared.depth > 0 || address.match(declared.type);
}

bool isStream(const Declared &declared) {
  return declared.depth == 0 && (declared.type == "cudaStream_t" || declared.type == "CUstream");
}

/// Whether `function`, such as `cudaSize`, knows the codes of this type.
bool isTypeCode(const Declared &declared, const std::string &function) {
  const llvm::StringRef expected = llvm::StringSwitch<llvm::StringRef>(function)
                                       .Case("cudaSize", "cudaDataType")
                                       .Case("ncclSize", "ncclDataType")
                                       .Default("MPI_Datatype");
  return declared.depth == 0 && llvm::StringRef(declared.type).starts_with(expected);
}

class Comparison {
public:
  Comparison(const Prototype &prototype, const Declarations &header,
             const std::set<std::string> &properties)
      : prototype_(prototype), header_(header), properties_(properties) {}

  std::string run(const contracts::Contract &contract) {
    if (contract.parameters.size() > prototype_.size())
      return "too many parameters";
    for (const Clause &clause : contract.clauses)
      for (const auto &[key, term] : clause.terms)
        if (const std::optional<Declared> declared = typeOf(term))
          compare(clause, key, *declared);
    return fault_;
  }

private:
  void require(bool holds, const std::string &fault) {
    if (!holds && fault_.empty())
      fault_ = fault;
  }

  void compare(const Clause &clause, Key key, const Declared &declared) {
    const auto isSubjectOf = [&](std::initializer_list<Verb> verbs) {
      return key == Key::Subject && llvm::is_contained(verbs, clause.verb);
    };
    const bool isConst = declared.isConst && declared.depth <= 1;
    if (isSubjectOf({Verb::Read, Verb::Write, Verb::Update, Verb::Scratch, Verb::Allocate,
                     Verb::Release, Verb::Apart}) ||
        (key == Key::End && clause.verb != Verb::Capture) || key == Key::Scale)
      require(isAddress(declared), "a buffer is a " + declared.type);
    // The runtime takes the address of a symbol as a name, which is constant.
    if (isSubjectOf({Verb::Write, Verb::Update, Verb::Scratch, Verb::Query, Verb::Create}))
      require(!isConst || clause.side == contracts::Side::Symbol, "constant memory is written");
    if (key == Key::Bytes || key == Key::Rows || key == Key::Pitch || key == Key::Offset)
      require(declared.depth == 0, "a size is a pointer");
    if (key == Key::Stream || isSubjectOf({Verb::Queue}))
      require(isStream(declared), "a stream is a " + declared.type);
  }

  std::optional<Declared> fieldOf(const Declared &owner, const std::string &name) {
    const auto record = header_.structs.find(owner.type);
    if (record == header_.structs.end()) {
      require(properties_.contains(name), "no row sets the property " + name);
      return std::nullopt;
    }
    const auto field = record->second.find(name);
    require(field != record->second.end(), owner.type + " has no field " + name);
    return field != record->second.end() ? std::optional(field->second) : std::nullopt;
  }

  /// Nothing for a number that the row works out, or for a handle's property.
  std::optional<Declared> typeOf(const Term &term) {
    if (term.kind == Term::Kind::Parameter)
      return prototype_[term.number];
    if (term.kind == Term::Kind::Policy)
      return Declared{.type = "cudaStream_t"};
    std::vector<Declared> operands;
    for (const Term &operand : term.operands)
      if (const std::optional<Declared> declared = typeOf(operand))
        operands.push_back(*declared);
    if (operands.empty())
      return std::nullopt;
    Declared first = operands.front();
    switch (term.kind) {
    case Term::Kind::Member:
      return fieldOf(first, term.name);
    case Term::Kind::Pointee:
      require(first.depth-- > 0, "a " + first.type + " is dereferenced");
      return first;
    case Term::Kind::ElementSize:
      require(isAddress(first) && (first.type != "void" || first.depth > 1),
              "a " + first.type + " has no elements");
      return std::nullopt;
    case Term::Kind::TypeSize:
      require(isTypeCode(first, term.name), term.name + " is given a " + first.type);
      return std::nullopt;
    case Term::Kind::Multiply:
    case Term::Kind::Divide:
      require(llvm::none_of(operands, isAddress), "a pointer is scaled");
      return std::nullopt;
    default:
      return std::nullopt;
    }
  }

  const Prototype &prototype_;
  const Declarations &header_;
  const std::set<std::string> &properties_;
  std::string fault_;
};

} // namespace

std::string contradiction(const contracts::Contract &contract, const Prototype &prototype,
                          const Declarations &header, const std::set<std::string> &properties) {
  return Comparison(prototype, header, properties).run(contract);
}

} // namespace cutidy::test
