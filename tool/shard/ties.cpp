#include "tool/shard/ties.h"

#include "contracts/check_names.h"
#include "contracts/table.h"
#include "support/paths.h"
#include "tool/shard/names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace cutidy::tool {

using analysis::Routine;
using ir::Op;

namespace {

/// The functions of each file that reaches CUDA or names a pointer that such code names, and all
/// that they call. The others were parsed for a likeness of names, and are never run.
std::vector<const Routine *> analysedRoutines(const analysis::Program &program) {
  llvm::DenseMap<const ir::Unit *, std::vector<const Routine *>> byUnit;
  llvm::DenseMap<ir::Name, std::vector<const ir::Unit *>> namers;
  llvm::DenseMap<const Routine *, std::vector<ir::Name>> named;
  llvm::SetVector<const Routine *, std::vector<const Routine *>> found;
  for (const Routine &routine : program.routines()) {
    byUnit[routine.unit].push_back(&routine);
    for (const ir::Instruction &instruction : routine.function->code) {
      const analysis::Variable *variable = instruction.op == Op::Global
                                               ? program.variable(instruction.name, *routine.unit)
                                               : nullptr;
      const ir::Name type = variable != nullptr ? variable->global->type : instruction.type;
      if ((variable == nullptr && instruction.op != Op::Member) || routine.function->library ||
          program.innermost(program.type(type))->kind != ir::TypeKind::Pointer)
        continue;
      named[&routine].push_back(variable != nullptr ? variable->identity : instruction.name);
      namers[named[&routine].back()].push_back(routine.unit);
    }
  }
  const auto addUnit = [&](const ir::Unit *unit) {
    found.insert_range(std::exchange(byUnit[unit], {}));
  };
  for (const Routine &routine : program.routines())
    if (routine.effects.callsCuda)
      addUnit(routine.unit);
  for (std::size_t index = 0; index < found.size(); ++index) {
    const Routine *routine = found[index];
    found.insert_range(routine->uses);
    for (const ir::Name place : named[routine])
      llvm::for_each(std::exchange(namers[place], {}), addUnit);
  }
  return found.takeVector();
}

} // namespace

Ties::Ties(TreeText &text, const ParsedProgram &parsed, const analysis::Program &program,
           const Files &known)
    : text_(text), program_(program), known_(known) {
  for (const frontend::ParsedFile &file : llvm::make_second_range(parsed.files))
    for (const frontend::Input &source : file.sources)
      read_.insert(source.path.text());
  for (const Routine &routine : program.routines())
    if (!routine.function->library)
      lowered_[routine.function->span.file.text()].insert(
          lastWordOf(routine.function->name.text()));
}

Ties::Files Ties::dependencies() {
  llvm::SetVector<const ir::Unit *> units;
  for (const Routine *routine : analysedRoutines(program_)) {
    addCallees(*routine);
    addStorers(*routine);
    if (routine->function->role == ir::Role::Constructor && routine->effects.callsCuda &&
        done_.insert({nullptr, routine->function->owner}).second)
      addMethods(*program_.type(routine->function->owner));
    units.insert(routine->unit);
  }
  for (const ir::Unit *unit : units)
    addGlobals(*unit);
  return std::exchange(found_, {});
}

Ties::Files Ties::users() {
  const auto addUsers = [&](const ir::Unit &unit, llvm::StringRef word, bool needsHeader) {
    for (const std::string &file : text_.mentioning(word))
      if (!known_.contains(file) &&
          (needsHeader ? text_.shareDeclaration(file, unit.file.str(), word)
                       : text_.mayLink(file, unit.file.str(), word)))
        add(file);
  };
  for (const Routine &routine : program_.routines()) {
    const ir::Function &function = *routine.function;
    if (!routine.effects.callsCuda || function.library || function.name.text() == "main")
      continue;
    const Words words = wordsOfFunction(function.key);
    addUsers(*routine.unit, function.owner ? words.scope : words.own,
             function.owner || function.internal);
  }
  return std::exchange(found_, {});
}

Ties::Files Ties::rivals(llvm::ArrayRef<const checks::Claim *> claims) {
  llvm::DenseSet<std::pair<ir::Name, unsigned>> lines;
  for (const checks::Claim *claim : claims)
    for (const ir::Span &span : claim->spans)
      lines.insert({span.file, span.line});
  const auto isClaimed = [&](const ir::Span &span) {
    return span.file && lines.contains({span.file, span.line});
  };

  llvm::DenseMap<const Routine *, std::vector<const Routine *>> callers;
  llvm::SetVector<const Routine *> reaching;
  for (const Routine &routine : program_.routines()) {
    for (const Routine *used : routine.uses)
      callers[used].push_back(&routine);
    const auto leadsThere = [&](const ir::Instruction &instruction) {
      const analysis::Variable *variable = instruction.op == Op::Global
                                               ? program_.variable(instruction.name, *routine.unit)
                                               : nullptr;
      return isClaimed(instruction.span) ||
             (variable != nullptr && isClaimed(variable->global->span));
    };
    if (!routine.function->library &&
        (isClaimed(routine.function->span) || llvm::any_of(routine.function->code, leadsThere)))
      reaching.insert(&routine);
  }
  for (std::size_t index = 0; index < reaching.size(); ++index) {
    const Routine *routine = reaching[index];
    reaching.insert_range(callers[routine]);
    addCallers(*routine);
  }
  for (const ir::Unit &unit : program_.units())
    for (const ir::Global &global : unit.globals)
      if (isClaimed(global.span) && !global.inFunction)
        addSharers(unit, lastWordOf(global.name.text()));

  // One call anywhere that allows more shared memory silences that check on every launch.
  if (llvm::is_contained(llvm::map_range(claims, [](auto *claim) { return claim->check; }),
                         check_names::launchConfig) &&
      !program_.everDoes(contracts::Verb::Enlarge))
    for (const contracts::Row &row : contracts::builtInRows())
      if (llvm::StringRef(row.body).contains("enlarge("))
        for (const std::string &file : usersOf(row.name))
          add(file);
  return std::exchange(found_, {});
}

void Ties::addCallees(const Routine &routine) {
  const ir::Unit &unit = *routine.unit;
  const auto addFunction = [&](ir::Name key) {
    const Routine *body = program_.routine(key, unit);
    if (!key || (body != nullptr && body->unit == &unit) || !done_.insert({&unit, key}).second)
      return;
    const Words words = wordsOfFunction(key);
    if (words.scope != "std")
      addDefinition(unit, words.own, words.scope, body != nullptr ? body->unit : nullptr);
  };
  for (const ir::Call &call : routine.function->calls) {
    addFunction(call.constructor);
    if (call.kind != ir::CallKind::Library)
      addFunction(call.callee);
    if (call.kind == ir::CallKind::Virtual)
      addOverriders(unit, call.callee, false);
  }
  for (const ir::Instruction &instruction : routine.function->code) {
    if (instruction.op == Op::Function)
      addFunction(instruction.name);
    if (instruction.op != Op::Destroy)
      continue;
    // What it holds or points to may be destroyed with it.
    const ir::Type *type = program_.type(instruction.type);
    for (const ir::Type *part : {type, program_.elementOf(type), program_.type(type->deleter)}) {
      if (!read_.contains(fileOfRecord(part->key.text())))
        continue;
      addFunction(part->destructor);
      addFunction(part->callOperator);
      if (part->destructor && (instruction.number == 1 || part != type))
        addOverriders(unit, part->destructor, true);
    }
  }
}

void Ties::addOverriders(const ir::Unit &unit, ir::Name key, bool isDestructor) {
  const std::string word = wordsOfFunction(key).own;
  for (const std::string &part : isDestructor ? text_.mentioning(word) : text_.defining(word))
    if (!read_.contains(part) && (!isDestructor || text_.scan(part).words.contains("public")))
      for (const std::string &file : text_.includersOf(part))
        if (text_.shareDeclaration(file, unit.file.str(), word))
          add(file);
}

void Ties::addDefinition(const ir::Unit &caller, llvm::StringRef name, llvm::StringRef owner,
                         const ir::Unit *linked) {
  const auto isOfOwner = [&](const std::string &part) {
    return owner.empty() || text_.scan(part).words.contains(owner);
  };
  Files definers;
  for (const std::string &part : llvm::make_filter_range(text_.defining(name), isOfOwner))
    definers.insert(text_.includersOf(part).begin(), text_.includersOf(part).end());
  // The text does not show a definition that a macro makes, or an operator's.
  if ((addNearest(definers, caller, linked) || linked != nullptr) && name != owner)
    return;
  if (contracts::isCudaFunction(name))
    return;
  Files namers = usersOf(name);
  std::erase_if(namers, [&](const std::string &file) {
    return llvm::none_of(text_.partsOf(file), [&](const std::string &part) {
      return !read_.contains(part) && text_.scan(part).words.contains(name) &&
             (name == owner || text_.outline(part).inMacros.contains(name));
    });
  });
  addNearest(namers, caller, linked);
}

void Ties::addGlobals(const ir::Unit &unit) {
  for (const ir::Global &global : unit.globals) {
    if (global.internal || global.inFunction || !read_.contains(global.span.file.text()))
      continue;
    const llvm::StringRef name = lastWordOf(global.name.text());
    const analysis::Variable *variable = program_.variable(global.key, unit);
    if (!global.defined) {
      const auto *linked = llvm::find_if(program_.units(), [&](const ir::Unit &other) {
        return variable != nullptr && variable->global->defined &&
               llvm::is_contained(llvm::make_pointer_range(other.globals), variable->global);
      });
      Files definers;
      for (const std::string &part : text_.mentioning(name))
        if (!read_.contains(part) && text_.outline(part).globals.contains(name))
          definers.insert(text_.includersOf(part).begin(), text_.includersOf(part).end());
      addNearest(definers, unit, linked != program_.units().end() ? linked : nullptr);
    }
    if (program_.innermost(program_.type(global.type))->kind >= ir::TypeKind::Pointer)
      addSharers(unit, name);
  }
}

void Ties::addSharers(const ir::Unit &unit, llvm::StringRef global) {
  const auto declares = [&](const std::string &part) {
    return text_.outline(part).externals.contains(global);
  };
  for (const std::string &file : usersOf(global))
    if (text_.shareDeclaration(file, unit.file.str(), global) ||
        llvm::any_of(text_.partsOf(file), declares))
      add(file);
}

/// What a pointer field is taken to hold depends on all that is stored in it.
void Ties::addStorers(const Routine &routine) {
  const llvm::ArrayRef<ir::Instruction> code = routine.function->code;
  for (const auto [member, next] : llvm::zip(code, code.drop_front(code.empty() ? 0 : 1))) {
    const ir::Type *type = program_.type(member.type);
    if (member.op != Op::Member || program_.innermost(type)->kind != ir::TypeKind::Pointer ||
        (type->kind == ir::TypeKind::Pointer && next.op == Op::Store && next.a == member.result) ||
        !done_.insert({nullptr, member.name}).second)
      continue;
    const llvm::StringRef header = fileOfRecord(member.name.text());
    const Files &namers = read_.contains(header) ? text_.includersOf(header)
                                                 : usersOf(lastWordOf(member.name.text()));
    for (const std::string &file : usersOf(member.text.text()))
      if (namers.contains(file))
        add(file);
  }
}

/// Each method is tried on a new object, less the fields that any code assigns to.
void Ties::addMethods(const ir::Type &type) {
  const std::string header = fileOfRecord(type.key.text()).str();
  if (!read_.contains(header))
    return;
  const auto addIncluders = [&](const Files &files) {
    for (const std::string &file : files)
      if (text_.includersOf(header).contains(file))
        add(file);
  };
  for (const ir::Field &field : type.fields)
    addIncluders(usersOf(field.name.text()));
  const auto isDeclared = [&](llvm::StringRef function) {
    return canBeCalled(function) && text_.scan(header).words.contains(function);
  };
  for (const std::string &part : text_.mentioning(lastWordOf(type.key.text())))
    if (!read_.contains(part) && llvm::any_of(text_.scan(part).functions.keys(), isDeclared))
      addIncluders(text_.includersOf(part));
}

void Ties::addCallers(const Routine &routine) {
  const ir::Function &function = *routine.function;
  if (function.library || function.name.text() == "main")
    return;
  const std::string unit = routine.unit->file.str();
  const Words words = wordsOfFunction(function.key);
  const Files &includers = text_.includersOf(function.span.file.text());
  // A method is also run after its class's constructor, in a file that never names it.
  for (const std::string &word : {words.own, function.owner ? words.scope : ""})
    for (const std::string &file : usersOf(word))
      if (includers.contains(file) ||
          (function.owner ? text_.shareDeclaration(file, unit, word)
                          : !function.internal && text_.mayLink(file, unit, word)))
        add(file);
}

const Ties::Files &Ties::usersOf(llvm::StringRef word) {
  const auto [entry, isNew] = users_.try_emplace(word);
  if (!isNew)
    return entry->second;
  // Each word with the header that it has to come from.
  llvm::SetVector<std::pair<llvm::StringRef, llvm::StringRef>> aliases;
  aliases.insert({word, ""});
  for (std::size_t index = 0; index < aliases.size(); ++index) {
    const auto [alias, header] = aliases[index];
    for (const std::string &part : text_.mentioning(alias)) {
      const Files &includers = text_.includersOf(part);
      const auto seesAlias = [&, from = header](const std::string &file) {
        return !known_.contains(file) && (from.empty() || text_.includersOf(from).contains(file));
      };
      if (!read_.contains(part)) {
        llvm::copy_if(includers, std::inserter(entry->second, entry->second.end()), seesAlias);
      } else if (llvm::any_of(includers, seesAlias)) {
        // A function that has IR is tied by that.
        if (const auto found = text_.outline(part).enclosing.find(alias);
            found != text_.outline(part).enclosing.end())
          for (const llvm::StringRef outer : found->second.keys())
            if (!lowered_[part].contains(outer))
              aliases.insert({outer, part});
      }
    }
  }
  return entry->second;
}

void Ties::add(const std::string &file) {
  if (!known_.contains(file))
    found_.insert(file);
}

bool Ties::addNearest(const Files &candidates, const ir::Unit &from, const ir::Unit *toBeat) {
  const auto distanceOf = [&](llvm::StringRef file) {
    return support::pathDistance(from.file.text(), file);
  };
  auto least = toBeat != nullptr ? distanceOf(toBeat->file.text()) : std::pair(~0U, ~0U);
  std::vector<std::string> nearest;
  for (const std::string &file : candidates) {
    if (known_.contains(file) || distanceOf(file) > least)
      continue;
    if (std::exchange(least, distanceOf(file)) != distanceOf(file))
      nearest.clear();
    nearest.push_back(file);
  }
  found_.insert(nearest.begin(), nearest.end());
  return !nearest.empty();
}

} // namespace cutidy::tool
