#include "tool/lint/variants.h"

#include "report/sources.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <map>
#include <set>

namespace cutidy::tool {
namespace {

bool isWorse(const frontend::ParsedFile &variant, const frontend::ParsedFile &usual) {
  return !variant.failure.empty() || variant.gaps.errors > usual.gaps.errors ||
         variant.gaps.missingHeaders.size() > usual.gaps.missingHeaders.size();
}

/// The classes that have another layout in `variant`, by their keys in `usual`.
llvm::SmallVector<ir::Name> reshapedClasses(const ir::Unit &variant, const ir::Unit &usual) {
  const auto isClass = [](const ir::Type &type) {
    return type.kind == ir::TypeKind::Record && type.size != 0;
  };
  const auto withoutLayout = [](const ir::Type &type) { return type.key.text().rsplit('#').first; };
  llvm::StringMap<llvm::SmallVector<ir::Name, 1>> keys;
  for (const ir::Type &type : llvm::make_filter_range(variant.types, isClass))
    keys[withoutLayout(type)].push_back(type.key);
  llvm::SmallVector<ir::Name> reshaped;
  for (const ir::Type &type : llvm::make_filter_range(usual.types, isClass))
    if (const auto namesakes = keys.find(withoutLayout(type));
        namesakes != keys.end() && !llvm::is_contained(namesakes->second, type.key))
      reshaped.push_back(type.key);
  return reshaped;
}

/// The variants' units, with the usual units of the other sources in their programs.
std::vector<const ir::Unit *> unitsWith(llvm::ArrayRef<const Variant *> variants,
                                        const analysis::Tree &tree) {
  llvm::DenseMap<ir::Name, const ir::Unit *> replacements;
  std::set<analysis::Programs::Scope> scopes;
  for (const Variant *variant : variants) {
    replacements[variant->parsed.unit.file] = &variant->parsed.unit;
    if (const ir::Unit *usual = tree.unit(variant->parsed.unit.file))
      scopes.insert(tree.scopeOf(*usual));
  }
  std::vector<const ir::Unit *> units;
  for (const ir::Unit *unit : tree.units())
    if (llvm::any_of(scopes,
                     [&](auto scope) { return tree.programs().meet(scope, tree.scopeOf(*unit)); }))
      units.push_back(replacements.lookup_or(unit->file, unit));
  return units;
}

/// The variant that read the finding's file, or else that of one of its notes.
const Variant *variantBehind(const report::Finding &finding,
                             llvm::ArrayRef<const Variant *> variants) {
  std::vector<llvm::StringRef> files = {finding.location.file};
  for (const report::Note &note : finding.notes)
    files.emplace_back(note.location.file);
  for (const llvm::StringRef file : files)
    for (const Variant *variant : variants)
      if (llvm::any_of(variant->parsed.sources,
                       [&](const frontend::Input &input) { return input.path.text() == file; }))
        return variant;
  return nullptr;
}

/// Whether the finding or one of its notes is on a line that `#if` hides from the usual parse.
bool isInHiddenCode(const report::Finding &finding, const frontend::ParsedFile &usual) {
  report::Sources sources;
  const auto isHidden = [&](const report::Location &location) {
    const report::SourceFile *file = sources.find(location.file);
    return file != nullptr && llvm::any_of(usual.visits, [&](const frontend::Visit &visit) {
             return visit.file.text() == location.file &&
                    llvm::any_of(visit.skipped, [&](const frontend::Visit::Range &range) {
                      return file->lineAt(range.begin) < location.line &&
                             location.line <= file->lineAt(range.end);
                    });
           });
  };
  return isHidden(finding.location) || llvm::any_of(finding.notes, [&](const report::Note &note) {
           return isHidden(note.location);
         });
}

/// Code that the project builds today need not also suit a macro that only an edit could change, so
/// with such a macro only the code that it reveals is judged.
bool countsIn(const Variant &variant, const report::Finding &finding, const Snapshot &snapshot) {
  if (llvm::all_of(variant.flags, [](llvm::StringRef flag) { return flag.starts_with("-D"); }))
    return true;
  return llvm::any_of(snapshot.sources, [&](const Source &source) {
    return llvm::is_contained(llvm::map_range(source.variants, std::mem_fn(&Variant::flags)),
                              variant.flags) &&
           isInHiddenCode(finding, source.parsed);
  });
}

} // namespace

std::vector<const Variant *> cleanVariants(const Snapshot &snapshot) {
  std::set<std::vector<std::string>> spoilt;
  std::map<std::vector<std::string>, llvm::DenseSet<ir::Name>> reshaped;
  std::vector<const Variant *> clean;
  for (const Source &source : snapshot.sources)
    for (const Variant &variant : source.variants) {
      clean.push_back(&variant);
      if (isWorse(variant.parsed, source.parsed))
        spoilt.insert(variant.flags);
      for (const ir::Name key : reshapedClasses(variant.parsed.unit, source.parsed.unit))
        reshaped[variant.flags].insert(key);
    }
  for (const auto &[flags, classes] : reshaped)
    for (const Source &source : snapshot.sources)
      if (!llvm::is_contained(llvm::map_range(source.variants, std::mem_fn(&Variant::flags)),
                              flags) &&
          llvm::any_of(source.parsed.unit.types,
                       [&](const ir::Type &type) { return classes.contains(type.key); }))
        spoilt.insert(flags);
  std::erase_if(clean, [&](const Variant *variant) { return spoilt.contains(variant->flags); });
  return clean;
}

void addVariantFindings(const Snapshot &snapshot, const analysis::Tree &tree, LintUnits lint,
                        std::vector<report::Finding> &findings) {
  std::map<unsigned, std::vector<const Variant *>> configurations;
  for (const Variant *variant : cleanVariants(snapshot))
    configurations[variant->configuration].push_back(variant);
  const auto keyOf = [](const report::Finding &finding) {
    return std::tuple(finding.location.file, finding.location.line, finding.check);
  };
  std::set<std::tuple<std::string, unsigned, std::string>> known;
  for (const auto &variants : llvm::make_second_range(configurations)) {
    for (const report::Finding &finding : findings)
      known.insert(keyOf(finding));
    for (report::Finding &finding : lint(unitsWith(variants, tree))) {
      const Variant *variant = variantBehind(finding, variants);
      if (variant == nullptr || known.contains(keyOf(finding)) ||
          !countsIn(*variant, finding, snapshot))
        continue;
      finding.message = "with " + llvm::join(variant->flags, " ") + ", " + finding.message;
      // The same text may be right in the default configuration.
      finding.fix.clear();
      findings.push_back(std::move(finding));
    }
  }
  llvm::sort(findings);
}

} // namespace cutidy::tool
