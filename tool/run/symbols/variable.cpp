#include "tool/run/symbols/variable.h"

#include "support/paths.h"

#include <llvm/DebugInfo/DWARF/DWARFCompileUnit.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/LEB128.h>

namespace cutidy::tool {
namespace {

using llvm::DWARFDie;
namespace dwarf = llvm::dwarf;

constexpr std::uint64_t pointerSize = 8;

DWARFDie declaredType(DWARFDie die) {
  const auto type = die.findRecursively(dwarf::DW_AT_type);
  return type ? die.getAttributeValueAsReferencedDie(*type).resolveTypeUnitReference() : DWARFDie();
}

/// The declared type, without typedefs and qualifiers.
DWARFDie plainType(DWARFDie die) {
  DWARFDie type = declaredType(die);
  while (type && llvm::is_contained({dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type,
                                     dwarf::DW_TAG_volatile_type, dwarf::DW_TAG_restrict_type},
                                    type.getTag()))
    type = declaredType(type);
  return type;
}

std::uint64_t sizeOf(DWARFDie type) {
  return type ? type.getTypeSize(pointerSize).value_or(0) : 0;
}

bool hasPointerAt(DWARFDie type, std::uint64_t offset) {
  if (!type)
    return false;
  if (type.getTag() == dwarf::DW_TAG_pointer_type)
    return offset == 0;
  if (type.getTag() == dwarf::DW_TAG_array_type) {
    const DWARFDie element = plainType(type);
    const std::uint64_t size = sizeOf(element);
    return size != 0 && element.getTag() != dwarf::DW_TAG_pointer_type &&
           hasPointerAt(element, offset % size);
  }
  // Skip unions, since there is no telling which member is in use.
  return llvm::any_of(type.children(), [&](DWARFDie member) {
    const auto start = dwarf::toUnsigned(member.find(dwarf::DW_AT_data_member_location));
    return type.getTag() != dwarf::DW_TAG_union_type && start && offset >= *start &&
           offset - *start < sizeOf(plainType(member)) &&
           hasPointerAt(plainType(member), offset - *start);
  });
}

/// Empty unless the variable, which starts at `start`, holds `address`.
std::optional<Variable> describe(DWARFDie die, std::uint64_t start, std::uint64_t address) {
  const DWARFDie type = plainType(die);
  const char *name = die.getShortName();
  if (name == nullptr || address - start >= sizeOf(type))
    return std::nullopt;
  Variable variable{.name = name, .size = sizeOf(type), .offset = address - start};
  llvm::raw_string_ostream typeName(variable.type);
  llvm::dumpTypeQualifiedName(declaredType(die), typeName);
  const std::string file =
      die.getDeclFile(llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath);
  if (!file.empty())
    variable.declaration = {support::realPath(file), static_cast<unsigned>(die.getDeclLine())};
  variable.pointerAtOffset = hasPointerAt(type, variable.offset);
  variable.isPointer = variable.pointerAtOffset && variable.offset == 0 &&
                       (type.getTag() == dwarf::DW_TAG_pointer_type ||
                        llvm::StringRef(type.getShortName()).starts_with("vector<"));
  return variable;
}

llvm::ArrayRef<std::uint8_t> expressionOf(DWARFDie die, dwarf::Attribute attribute) {
  return dwarf::toBlock(die.find(attribute)).value_or(llvm::ArrayRef<std::uint8_t>());
}

class LocalSearch {
public:
  /// Searches `function` for the variable that holds `address`. `line` is the source line of the
  /// frame's current instruction.
  LocalSearch(DWARFDie function, const runtime::Frame &frame, std::uint64_t callersStackPointer,
              std::uint64_t address, unsigned line)
      : frame_(frame), address_(address), line_(line) {
    const llvm::ArrayRef<std::uint8_t> base = expressionOf(function, dwarf::DW_AT_frame_base);
    if (base.size() == 1 && base[0] == dwarf::DW_OP_call_frame_cfa)
      frameBase_ = callersStackPointer;
    if (base.size() == 1 && base[0] == dwarf::DW_OP_reg6)
      frameBase_ = frame.framePointer;
    if (base.size() == 1 && base[0] == dwarf::DW_OP_reg7)
      frameBase_ = frame.stackPointer;
    visit(function, lineIn(function));
  }

  /// The variable in scope at the address. Scopes share stack slots, and optimisation blurs where
  /// they end. So in optimised code there is no answer if another variable in the same slot is
  /// larger, or differs in being a pointer.
  [[nodiscard]] std::optional<Variable> result(bool optimised) const {
    if (!found_ || (optimised && (mostRoom_ > found_->room() || mixedKinds_)))
      return std::nullopt;
    return found_;
  }

private:
  /// The variable's address, if its DWARF location is a fixed offset from the frame base, rbp or
  /// rsp.
  [[nodiscard]] std::optional<std::uint64_t> startOf(DWARFDie variable) const {
    const llvm::ArrayRef<std::uint8_t> place = expressionOf(variable, dwarf::DW_AT_location);
    unsigned length = 0;
    const std::int64_t offset =
        place.size() < 2 ? 0 : llvm::decodeSLEB128(place.begin() + 1, &length, place.end());
    if (length == 0 || length + 1 != place.size())
      return std::nullopt;
    if (place[0] == dwarf::DW_OP_fbreg && frameBase_)
      return *frameBase_ + offset;
    if (place[0] == dwarf::DW_OP_breg6 || place[0] == dwarf::DW_OP_breg7)
      return (place[0] == dwarf::DW_OP_breg6 ? frame_.framePointer : frame_.stackPointer) + offset;
    return std::nullopt;
  }

  /// The line of `scope`'s own source that is executing: the call site, if an inlined call is
  /// running.
  [[nodiscard]] std::uint64_t lineIn(DWARFDie scope) const {
    for (const DWARFDie child : scope.children()) {
      if (!child.addressRangeContainsAddress(frame_.address))
        continue;
      if (child.getTag() == dwarf::DW_TAG_inlined_subroutine)
        return dwarf::toUnsigned(child.find(dwarf::DW_AT_call_line), 0);
      return lineIn(child);
    }
    return line_;
  }

  /// Considers each variable in `scope`. `line` is the line executing in it, or 0 if it is not
  /// active. A variable is in scope only from its declaration on: before that, its slot may hold a
  /// temporary that the debug information does not list.
  void visit(DWARFDie scope, std::uint64_t line) {
    for (const DWARFDie child : scope.children()) {
      const dwarf::Tag tag = child.getTag();
      if (tag == dwarf::DW_TAG_lexical_block || tag == dwarf::DW_TAG_inlined_subroutine)
        visit(child,
              line != 0 && child.addressRangeContainsAddress(frame_.address) ? lineIn(child) : 0);
      else if (const auto start = startOf(child))
        consider(describe(child, *start, address_), line != 0 && child.getDeclLine() <= line);
    }
  }

  void consider(std::optional<Variable> variable, bool inScope) {
    if (!variable)
      return;
    mixedKinds_ = mixedKinds_ || (mostRoom_ != 0 && sawPointer_ != variable->pointerAtOffset);
    sawPointer_ = variable->pointerAtOffset;
    mostRoom_ = std::max(mostRoom_, variable->room());
    if (inScope && (!found_ || variable->room() > found_->room()))
      found_ = std::move(variable);
  }

  const runtime::Frame &frame_;
  std::uint64_t address_;
  unsigned line_;
  std::optional<std::uint64_t> frameBase_;
  std::optional<Variable> found_;
  std::uint64_t mostRoom_ = 0;
  bool sawPointer_ = false;
  bool mixedKinds_ = false;
};

/// The function that the instruction was compiled in, rather than one inlined there.
DWARFDie functionAt(llvm::DWARFContext &debugInfo, std::uint64_t instruction) {
  llvm::SmallVector<DWARFDie> inlined;
  if (llvm::DWARFCompileUnit *unit = debugInfo.getCompileUnitForCodeAddress(instruction))
    unit->getInlinedChainForAddress(instruction, inlined);
  return inlined.empty() ? DWARFDie() : inlined.back();
}

llvm::StringRef producerOf(DWARFDie function) {
  return dwarf::toStringRef(function.getDwarfUnit()->getUnitDIE().find(dwarf::DW_AT_producer));
}

} // namespace

bool isOptimised(llvm::DWARFContext &debugInfo, std::uint64_t instruction) {
  const DWARFDie function = functionAt(debugInfo, instruction);
  if (!function)
    return true;
  // GCC records its flags in DW_AT_producer. Clang does not, but emits call site information only
  // when it optimises.
  const llvm::StringRef producer = producerOf(function);
  if (producer.contains("clang"))
    return function.find({dwarf::DW_AT_call_all_calls, dwarf::DW_AT_GNU_all_call_sites})
        .has_value();
  return producer.contains(" -O") && !producer.rsplit(" -O").second.starts_with("0");
}

std::optional<Variable> findLocal(llvm::DWARFContext &debugInfo, const runtime::Frame &frame,
                                  std::uint64_t callersStackPointer, std::uint64_t address) {
  const DWARFDie function = functionAt(debugInfo, frame.address);
  if (!function)
    return std::nullopt;
  const unsigned line =
      debugInfo.getLineInfoForAddress({frame.address}).value_or(llvm::DILineInfo()).Line;
  const bool optimised = isOptimised(debugInfo, frame.address);
  std::optional<Variable> variable =
      LocalSearch(function, frame, callersStackPointer, address, line).result(optimised);
  // The stack protector, which Ubuntu turns on, makes GCC share stack slots even at -O0.
  if (variable)
    variable->mayShareItsPlace = optimised || producerOf(function).contains("-fstack-protector");
  return variable;
}

std::optional<Variable> findGlobal(llvm::DWARFContext &debugInfo, std::uint64_t address) {
  for (const auto &unit : debugInfo.compile_units()) {
    const DWARFDie die = unit->getVariableForAddress(address);
    const auto place =
        die ? expressionOf(die, dwarf::DW_AT_location) : llvm::ArrayRef<std::uint8_t>();
    if (place.size() == 1 + pointerSize && place[0] == dwarf::DW_OP_addr)
      return describe(die, llvm::support::endian::read64le(place.begin() + 1), address);
  }
  return std::nullopt;
}

} // namespace cutidy::tool
