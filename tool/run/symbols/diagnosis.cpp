#include "tool/run/symbols/diagnosis.h"

#include "contracts/check_names.h"
#include "support/wording.h"
#include "tool/run/symbols/own_frames.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::tool {
namespace {

using runtime::Event;

constexpr std::size_t mostCallersShown = 8;

report::Location placeOf(const SourceFrame &frame) {
  return frame.location.file.empty() ? report::Location{frame.module} : frame.location;
}

std::string inFunction(const SourceFrame &frame) {
  constexpr std::size_t longest = 100;
  return frame.function.empty() ? "" : ", in " + frame.function.substr(0, longest);
}

std::string quoted(const Variable &variable) {
  return "'" + variable.name + "'";
}

/// Judges a `HostAccess`, a call that CUDA saw nothing wrong with, against the variable that it
/// accessed. Fills in `finding` and returns true if it overflows the variable, or was given `&p`
/// for `p`.
bool judgeAccess(const Event &event, const runtime::HostBuffer &buffer, const Variable &variable,
                 report::Finding &finding) {
  constexpr std::uint64_t pointerSize = 8;
  // If the pointer variable holds no valid pointer, it may not be live yet, and the access may be
  // to a temporary that shares its stack slot.
  if (variable.mayShareItsPlace && variable.pointerAtOffset && buffer.pointeeBytes == 0 &&
      !buffer.pointerLost)
    return false;
  const bool overflows = buffer.bytes > variable.room();
  // Copying exactly one pointer is correct when the pointer itself is the data.
  const bool missesPointer = buffer.bytes < pointerSize || buffer.pointerLost ||
                             (variable.isPointer && buffer.bytes != pointerSize) ||
                             (overflows && buffer.pointeeBytes >= buffer.bytes);
  if (variable.pointerAtOffset && missesPointer) {
    finding.check = check_names::addressOfPointer;
    finding.message = event.message + (variable.isPointer ? " " : " a pointer in ") +
                      quoted(variable) + (variable.isPointer ? " itself" : "") +
                      ", not the memory that it points to";
  } else if (overflows) {
    finding.check = check_names::bufferOverflow;
    finding.message = event.message + " " + quoted(variable) + ", which has room for " +
                      std::to_string(variable.room());
  }
  return !finding.check.empty();
}

/// Makes a fault more specific using the variable at its address, which the runtime could not see.
void refineFault(const runtime::HostBuffer &buffer, const Variable &variable,
                 report::Finding &finding) {
  if (finding.check == check_names::apiError && buffer.bytes > variable.room()) {
    finding.check = check_names::bufferOverflow;
    finding.message +=
        ": it covers " + quoted(variable) + " up to byte " + std::to_string(buffer.bytes);
  }
  if (finding.check != check_names::hostPointerOnDevice &&
      finding.check != check_names::copyDirection)
    return;
  if (variable.isOnDevice) {
    finding.check = check_names::symbolMisuse;
    finding.message =
        "device variable " + quoted(variable) + " is used as a pointer: " + finding.message;
  } else if (variable.isPointer && buffer.bytes != variable.size) {
    finding.check = check_names::addressOfPointer;
    finding.message =
        "'&" + variable.name + "' is passed where its contents were meant: " + finding.message;
  }
}

report::Note declarationOf(const Variable &variable, const report::Location &otherwise) {
  std::string text = quoted(variable) + " holds " + support::counted(variable.size, "byte");
  if (!variable.type.empty())
    text += ", and is declared here as " + variable.type;
  if (variable.offset != 0)
    text += "; the address is " + support::counted(variable.offset, "byte") + " into it";
  return {variable.declaration.file.empty() ? otherwise : variable.declaration, text};
}

void addStack(llvm::ArrayRef<SourceFrame> own, Diagnosis &diagnosis) {
  report::Finding &finding = diagnosis.finding;
  if (own.empty())
    return;
  finding.location = placeOf(own.front());
  if (finding.location.line == 0)
    finding.message += inFunction(own.front());
  for (const SourceFrame &caller : own.drop_front().take_front(mostCallersShown))
    finding.notes.push_back({placeOf(caller), "called from here" + inFunction(caller)});
  for (const SourceFrame &frame : own)
    diagnosis.lines.push_back(frame.location);
}

void addRemark(const runtime::Remark &remark, Symboliser &symboliser, Diagnosis &diagnosis) {
  report::Finding &finding = diagnosis.finding;
  const std::vector<SourceFrame> own = ownFrames(symboliser.symbolise(remark.stack));
  if (remark.stack.empty())
    finding.notes.push_back({finding.location, remark.message});
  if (own.empty())
    return;
  finding.notes.push_back({placeOf(own.front()), remark.message + inFunction(own.front())});
  // Show the caller too: a line inside an allocation wrapper does not say which block this is.
  if (own.size() > 1 && !llvm::is_contained(diagnosis.lines, own[1].location))
    finding.notes.push_back({placeOf(own[1]), "which is called from here"});
  for (const SourceFrame &frame : own)
    diagnosis.lines.push_back(frame.location);
}

} // namespace

std::optional<Diagnosis> diagnose(const Event &event, Symboliser &symboliser) {
  Diagnosis diagnosis{.finding = {.check = event.check, .message = event.message}};
  const std::optional<Variable> variable =
      event.buffer ? symboliser.findVariable(*event.buffer, event.stack) : std::nullopt;
  if (event.kind == runtime::EventKind::HostAccess) {
    if (!variable || !event.buffer ||
        !judgeAccess(event, *event.buffer, *variable, diagnosis.finding))
      return std::nullopt;
  } else if (variable && event.buffer) {
    refineFault(*event.buffer, *variable, diagnosis.finding);
  }

  diagnosis.stack = symboliser.symbolise(event.stack);
  const std::vector<SourceFrame> own = ownFrames(diagnosis.stack);
  const llvm::StringRef library = callingCudaLibrary(diagnosis.stack);
  if ((event.proviso == runtime::Proviso::OwnCall && !library.empty()) ||
      (event.proviso == runtime::Proviso::Unoptimised &&
       llvm::any_of(own, std::mem_fn(&SourceFrame::optimised))))
    return std::nullopt;
  if (!library.empty())
    diagnosis.finding.message += " (inside " + library.str() + ")";
  addStack(own, diagnosis);
  if (variable)
    diagnosis.finding.notes.push_back(declarationOf(*variable, diagnosis.finding.location));
  for (const runtime::Remark &remark : event.remarks)
    addRemark(remark, symboliser, diagnosis);
  return diagnosis;
}

} // namespace cutidy::tool
