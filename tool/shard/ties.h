#pragma once

#include "analysis/link/program.h"
#include "checks/lint.h"
#include "tool/lint/file_selection.h"
#include "tool/shard/tree_text.h"

#include <llvm/ADT/DenseSet.h>

namespace cutidy::tool {

/// Finds the files that could change what the analysis makes of those that are parsed. The IR says
/// which names matter, and the text of the other files says which could use or define them.
class Ties {
public:
  using Files = TreeText::Files;

  /// `known` files are never asked for again. All arguments must outlive it.
  Ties(TreeText &text, const ParsedProgram &parsed, const analysis::Program &program,
       const Files &known);

  /// Definitions of what the parsed code calls and uses, and code that may store in what it reads.
  Files dependencies();
  /// Files whose own text uses a function, class or global of the parsed code that reaches CUDA.
  Files users();
  /// Files that may run the same lines as `claim`, and so may have a better word on them.
  Files rivals(llvm::ArrayRef<const checks::Claim *> claims);

private:
  void addDefinition(const ir::Unit &caller, llvm::StringRef name, llvm::StringRef owner,
                     const ir::Unit *linked);
  void addCallees(const analysis::Routine &routine);
  void addOverriders(const ir::Unit &unit, ir::Name key, bool isDestructor);
  void addGlobals(const ir::Unit &unit);
  void addStorers(const analysis::Routine &routine);
  void addMethods(const ir::Type &type);
  void addCallers(const analysis::Routine &routine);
  void addSharers(const ir::Unit &unit, llvm::StringRef global);

  /// The sources that name the word in text that is not parsed yet, perhaps by way of a macro or
  /// a template.
  const Files &usersOf(llvm::StringRef word);
  void add(const std::string &file);
  /// Of `candidates`, only those nearest to `from`. If they do not serve, the next are asked for.
  bool addNearest(const Files &candidates, const ir::Unit &from, const ir::Unit *toBeat);

  TreeText &text_;
  const analysis::Program &program_;
  const Files &known_;
  llvm::StringSet<> read_;
  llvm::StringMap<llvm::StringSet<>> lowered_; ///< The functions of each file that have IR.
  llvm::StringMap<Files> users_;
  llvm::DenseSet<std::pair<const ir::Unit *, ir::Name>> done_;
  Files found_;
};

} // namespace cutidy::tool
