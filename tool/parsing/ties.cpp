#include "tool/parsing/ties.h"

#include "frontend/project/source_tree.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/STLExtras.h>

namespace cutidy::tool {

namespace {

class Ties {
public:
  explicit Ties(frontend::Project &project) : project_(project) {}

  void addWithHeaders(const std::string &file) {
    const unsigned own = numberOf(file);
    // A header of nothing but macros, such as a `config.h`, does not tie its includers together.
    for (const std::string &header : llvm::drop_begin(project_.plan(file).closure.files))
      if (project_.linkNames(header).hasCode)
        groups_.join(own, numberOf(header));
  }

  void joinByNames() {
    llvm::StringMap<Users> names;
    for (const auto [number, file] : llvm::enumerate(files_)) {
      for (const llvm::StringRef name : project_.linkNames(file).declared.keys())
        names[name].declarers.push_back(number);
      for (const llvm::StringRef name : project_.linkNames(file).defined.keys())
        names[name].definers.push_back(number);
    }
    for (const auto [number, file] : llvm::enumerate(files_))
      addUndeclaredUses(file, number, names);
    names.erase("main");
    for (const Users &users : llvm::make_second_range(names))
      if (!users.declarers.empty())
        for (const unsigned user : llvm::concat<const unsigned>(users.declarers, users.definers))
          groups_.join(users.declarers.front(), user);
  }

  unsigned groupOf(const std::string &file) { return groups_.findLeader(numberOf(file)); }

private:
  struct Users {
    llvm::SmallVector<unsigned, 1> declarers;
    llvm::SmallVector<unsigned, 1> definers;
  };

  unsigned numberOf(const std::string &file) {
    const auto [entry, isNew] = numbers_.try_emplace(file, files_.size());
    if (isNew) {
      files_.push_back(file);
      groups_.grow(files_.size());
    }
    return entry->second;
  }

  /// Treats a mere use of a name as a declaration, in a C file, which may call undeclared
  /// functions, and in a file whose declarations could not all be scanned.
  void addUndeclaredUses(const std::string &file, unsigned number, llvm::StringMap<Users> &names) {
    const frontend::LinkNames &own = project_.linkNames(file);
    if (own.isComplete && frontend::kindOf(file) != frontend::FileKind::C)
      return;
    for (const llvm::StringRef word : project_.scan(file).words.keys()) {
      const auto users = names.find(word);
      if (users == names.end() || (own.isComplete && own.functions.contains(word)))
        continue;
      const auto definesFunction = [&](unsigned definer) {
        return project_.linkNames(files_[definer]).functions.contains(word);
      };
      if (!own.isComplete || llvm::any_of(users->second.definers, definesFunction))
        users->second.declarers.push_back(number);
    }
  }

  frontend::Project &project_;
  std::vector<std::string> files_;
  llvm::StringMap<unsigned> numbers_;
  llvm::IntEqClasses groups_;
};

} // namespace

std::set<std::string> tiedFiles(frontend::Project &project, const std::set<std::string> &chosen,
                                const std::set<std::string> &others) {
  if (others.empty())
    return {};
  Ties ties(project);
  for (const std::string &file : llvm::concat<const std::string>(chosen, others))
    ties.addWithHeaders(file);
  ties.joinByNames();
  llvm::DenseSet<unsigned> wanted;
  for (const std::string &file : chosen)
    wanted.insert(ties.groupOf(file));
  std::set<std::string> tied;
  for (const std::string &file : others)
    if (wanted.contains(ties.groupOf(file)))
      tied.insert(file);
  return tied;
}

} // namespace cutidy::tool
