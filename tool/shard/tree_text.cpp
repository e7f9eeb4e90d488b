#include "tool/shard/tree_text.h"

#include "frontend/project/source_tree.h"
#include "support/paths.h"
#include "support/source_text.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::tool {

TreeText::TreeText(frontend::Project &project) : project_(project) {
  Files sources = project.scope().files;
  std::erase_if(sources, [&](const std::string &file) {
    return isHeader(file) && !scan(file).callsModelledApi && !project.scope().named.contains(file);
  });
  for (const std::string &file : llvm::make_first_range(project.scope().database.entries()))
    sources.insert(file);
  for (const std::string &source : sources)
    for (const std::string &part : partsOf(source))
      includers_[part].insert(source);

  for (const llvm::StringRef part : includers_.keys()) {
    const frontend::SourceScan &text = scan(part.str());
    parts_.emplace_back(part, &text);
    for (const llvm::StringRef function : text.functions.keys())
      if (canBeCalled(function))
        definers_[function].insert(part.str());
  }
}

const TreeText::Files &TreeText::mentioning(llvm::StringRef word) {
  const auto [entry, isNew] = mentions_.try_emplace(word);
  if (isNew)
    for (const auto &[part, text] : parts_)
      if (text->words.contains(word))
        entry->second.insert(part);
  return entry->second;
}

const Outline &TreeText::outline(const std::string &file) {
  const auto [entry, isNew] = outlines_.try_emplace(file);
  if (isNew)
    if (const auto source = llvm::expectedToOptional(support::readSource(file)))
      entry->second = outlineOf(source->text);
  return entry->second;
}

bool TreeText::isHeader(const std::string &file) {
  return frontend::kindOf(file) == frontend::FileKind::Header;
}

const TreeText::Files &TreeText::includersOfMacros() {
  if (includersOfMacros_)
    return *includersOfMacros_;
  Files &sources = includersOfMacros_.emplace();
  for (const std::string &part : llvm::make_first_range(parts_))
    if (outline(part).includesMacro)
      sources.insert(includersOf(part).begin(), includersOf(part).end());
  return sources;
}

TreeText::Files TreeText::neighboursOf(const std::string &source) {
  Files neighbours;
  for (const llvm::StringRef word : scan(source).words.keys())
    for (const std::string &definer : defining(word))
      if (!isHeader(definer) && mayLink(source, definer, word))
        neighbours.insert(includersOf(definer).begin(), includersOf(definer).end());
  for (const llvm::StringRef function : scan(source).functions.keys())
    for (const std::string &caller : canBeCalled(function) ? mentioning(function) : Files())
      if (!isHeader(caller) && mayLink(caller, source, function))
        neighbours.insert(includersOf(caller).begin(), includersOf(caller).end());
  return neighbours;
}

bool TreeText::declares(const std::string &source, llvm::StringRef word) {
  return llvm::any_of(partsOf(source), [&](const std::string &part) {
    return scan(part).words.contains(word) &&
           (outline(part).declared.contains(word) || outline(part).inMacros.contains(word));
  });
}

bool TreeText::shareDeclaration(const std::string &first, const std::string &second,
                                llvm::StringRef word) {
  return llvm::any_of(partsOf(first), [&](const std::string &part) {
    return scan(part).words.contains(word) && includersOf(part).contains(second);
  });
}

bool TreeText::mayLink(const std::string &caller, const std::string &callee,
                       llvm::StringRef function) {
  const auto distance = support::pathDistance(caller, callee);
  // C can call what it has not declared, but seldom does so from afar.
  if (distance != std::pair(1U, 1U) && !declares(caller, function))
    return false;
  const auto isNearer = [&](const std::string &source) {
    return support::pathDistance(caller, source) < distance;
  };
  return shareDeclaration(caller, callee, function) ||
         llvm::none_of(defining(function), [&](const std::string &part) {
           return llvm::any_of(includersOf(part), isNearer);
         });
}

} // namespace cutidy::tool
