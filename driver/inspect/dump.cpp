#include "driver/inspect/dump.h"

#include "analysis/ir/print.h"
#include "driver/inspect/reasons.h"
#include "support/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cutidy::driver {

using analysis::Object;
using analysis::State;
using analysis::Value;

namespace {

void writeLine(llvm::raw_ostream &out, const std::string &text) {
  out << support::harmless(text) << '\n';
}

std::string print(llvm::ArrayRef<analysis::ByteRange> ranges) {
  return llvm::join(
      llvm::map_range(ranges,
                      [](const analysis::ByteRange &bytes) -> std::string {
                        return bytes.isBounded()
                                   ? llvm::formatv("{0}..{1}", bytes.begin, bytes.end).str()
                                   : "any";
                      }),
      ",");
}

std::string print(const analysis::ParameterUse &use) {
  std::string text;
  for (const auto &[holds, word] : {std::pair(use.reads, " reads"),
                                    {use.frees, " frees"},
                                    {use.keeps, " keeps"},
                                    {use.givesToDevice, " gives-to-device"}})
    text += holds ? word : "";
  if (!use.writes.empty())
    text += " writes " + print(use.writes);
  if (!use.follows.empty())
    text += " follows " + print(use.follows);
  return text;
}

void dump(const analysis::Routine &routine, analysis::Knowledge &knowledge,
          llvm::raw_ostream &out) {
  const ir::Function &function = *routine.function;
  const ir::Body &body = function.body();
  writeLine(out,
            llvm::formatv("function {0} at {1}{2}", function.name.text(), lineOf(function.span),
                          function.broken ? ", with parse errors" : ""));
  for (const auto [index, use] : llvm::enumerate(knowledge.summaryOf(routine).parameters))
    writeLine(out, llvm::formatv("  parameter {0} : {1}{2}", body.locals[index].name.text(),
                                 ir::shortKey(body.locals[index].type), print(use)));
  for (const analysis::Variable *written : routine.effects.writes)
    writeLine(out, "  writes " + written->global->name.str());
  if (routine.effects.writesAnyGlobal)
    writeLine(out, "  writes any global");
  for (const auto [position, instruction] : llvm::enumerate(body.code))
    writeLine(out, llvm::formatv("{0,5}  {1}", position, ir::print(instruction, body)));
  out << '\n';
}

std::string print(const Value &value, const State &state) {
  const analysis::Symbols &symbols = state.world().symbols();
  const Object *object = state.find(value.object);
  if (value.undefined)
    return "undefined";
  if (value.object == 0) {
    const analysis::Evidence loss = state.lossOf(value.number);
    return loss.reason == analysis::Reason::None ? symbols.print(value.number)
                                                 : "lost: " + headingOf(loss.reason).str();
  }
  std::string text = llvm::formatv("object {0} + {1}", value.object, symbols.print(value.number));
  if (object == nullptr || object->space == contracts::Space::Unknown)
    return text + " (" + headingOf(state.evidenceOf(value).reason).str() + ")";
  return text + llvm::formatv(" ({0}, {1} bytes{2}{3})", describe(object->space),
                              symbols.print(object->extent.number),
                              object->released ? ", released" : "",
                              object->escaped ? ", escaped" : "")
                    .str();
}

/// One line for each variable, or for each part of one that is known.
std::vector<std::string> variablesOf(const analysis::Progress &progress, const State &state) {
  std::vector<std::string> lines;
  for (const auto [index, local] : llvm::enumerate(progress.frame.routine->body().locals))
    if (const Object *object = state.find(progress.firstLocal + index);
        object != nullptr && local.name)
      for (const analysis::Cell &cell : object->contents.cells())
        lines.push_back(llvm::formatv("{0}{1} = {2}", local.name.text(),
                                      object->extent.number == cell.size
                                          ? ""
                                          : "+" + state.world().symbols().print(cell.offset),
                                      print(cell.value, state)));
  return lines;
}

class Tracer : public analysis::Observer {
public:
  explicit Tracer(llvm::raw_ostream &out) : out_(out) {}

  void trace(const analysis::Progress &progress) override {
    if (progress.frame.depth != 0 || !progress.isOver)
      return;
    std::vector<std::vector<std::string>> paths;
    for (const State &state : progress.states)
      paths.push_back(variablesOf(progress, state));
    if (paths == shown_)
      return;
    const ir::Body &body = progress.frame.routine->body();
    writeLine(out_, llvm::formatv("{0,5}  {1}", &progress.instruction - body.code.data(),
                                  ir::print(progress.instruction, body)));
    for (const auto [index, variables] : llvm::enumerate(paths))
      writeLine(out_,
                llvm::formatv("         path {0}: {1}", index + 1, llvm::join(variables, "; ")));
    shown_ = std::move(paths);
  }

  void rollBack(std::size_t /*mark*/) override {
    writeLine(out_,
              "       (that pass over the loop is taken back, and run again with less known)");
  }

private:
  llvm::raw_ostream &out_;
  std::vector<std::vector<std::string>> shown_;
};

} // namespace

void dumpIr(Analysis &analysis, llvm::function_ref<bool(llvm::StringRef file)> isWanted,
            llvm::raw_ostream &out) {
  llvm::DenseSet<const ir::Function *> seen;
  for (const analysis::Routine &routine : analysis.tree().routines())
    if (isWanted(routine.function->span.file.text()) && seen.insert(routine.function).second)
      dump(routine, analysis.knowledge(), out);
}

bool traceFunction(Analysis &analysis, llvm::StringRef name, llvm::raw_ostream &out) {
  llvm::DenseSet<const ir::Function *> seen;
  for (const Entry &entry : analysis.passes().entries()) {
    const ir::Function &function = *entry.routine->function;
    const llvm::StringRef qualified = function.name.text();
    if ((qualified != name && !qualified.ends_with("::" + name.str())) ||
        !seen.insert(&function).second)
      continue;
    writeLine(out, llvm::formatv("function {0} at {1}", qualified, lineOf(function.span)));
    Tracer tracer(out);
    analysis.passes().watch(entry, tracer);
  }
  return !seen.empty();
}

} // namespace cutidy::driver
