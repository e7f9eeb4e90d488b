#include "tool/lsp/hover.h"

#include "driver/inspect/launch_bounds.h"
#include "driver/inspect/pointer_targets.h"
#include "support/paths.h"
#include "support/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace cutidy::tool::lsp {
namespace {

namespace json = llvm::json;

/// Formats a hover as Markdown or plain text. Text from the source is never interpreted as markup.
class Writer {
public:
  explicit Writer(const EditorView &view) : view_(view), markdown_(view.client().showsMarkdown) {}

  [[nodiscard]] std::string describe(const driver::PointerTargets &found) const {
    constexpr std::size_t mostShown = 4;
    std::vector<std::string> parts;
    for (const driver::PointerTarget &target : llvm::ArrayRef(found.targets).take_front(mostShown))
      parts.push_back((parts.empty() ? code(found.expression) + " points to " : "Or to ") +
                      target.space + "\n" + details(target));
    if (found.targets.size() > mostShown)
      parts.push_back("Or to " + support::counted(found.targets.size() - mostShown, "other block") +
                      "\n");
    return llvm::join(parts, "\n");
  }

  [[nodiscard]] std::string describe(const checks::BoundsProof &proof) const {
    const std::string opening = "This launch is not shown to be in bounds: ";
    switch (proof.kind) {
    case checks::BoundsProof::Kind::InBounds:
      return "Every access of this launch is shown to be in bounds\n";
    case checks::BoundsProof::Kind::UnknownKernel:
      return opening + "some of its kernel's code or pointers could not be followed\n";
    case checks::BoundsProof::Kind::UnknownExtent:
      return opening + "the size of the buffer at " + link(driver::locationOf(proof.access)) +
             " is not known\n";
    case checks::BoundsProof::Kind::NotShown:
      break;
    }
    return opening + "the access at " + link(driver::locationOf(proof.access)) +
           " may leave its buffer\n";
  }

private:
  [[nodiscard]] std::string details(const driver::PointerTarget &target) const {
    std::string text = "- Size: ";
    if (!target.rows.empty())
      text += code(target.rows) + " rows of ";
    text += target.bytes.empty() ? "not known" : code(target.bytes) + " bytes";
    if (!target.elements.empty())
      text += ", which is " + code(target.elements) + " of " + code(target.elementType);
    if (!target.offset.empty())
      text += "\n- Offset: " + code(target.offset) + " bytes";
    const char *opening = target.isVariable ? "\n- Declared at " : "\n- Allocated at ";
    if (target.isOneOfSeveral)
      opening = "\n- Allocated, for example, at ";
    for (const report::Location &step : target.origin)
      text += std::exchange(opening, ", by way of ") + link(step);
    if (!target.release.file.empty())
      text += "\n- Released at " + link(target.release);
    return text + "\n";
  }

  [[nodiscard]] std::string code(llvm::StringRef source) const {
    std::string text = support::harmless(source);
    std::ranges::replace(text, '`', '\'');
    return markdown_ ? "`" + text + "`" : text;
  }

  [[nodiscard]] std::string link(const report::Location &at) const {
    const std::string line = std::to_string(at.line);
    const std::string label = code(support::displayPath(at.file) + ":" + line);
    // Encode the URI again: the editor's own may have brackets, which would break the link.
    const std::string uri = uriOf(pathOf(view_.uri(at.file)).value_or(at.file));
    return markdown_ ? "[" + label + "](" + uri + "#L" + line + ")" : label;
  }

  const EditorView &view_;
  bool markdown_;
};

} // namespace

json::Value hover(driver::Analysis &analysis, const std::string &path, Position position,
                  EditorView &view) {
  const llvm::StringRef text = view.source(path).source().text;
  std::size_t start = view.offset(path, position);
  while (start > 0 && isWordCharacter(text[start - 1]))
    --start;
  const llvm::StringRef name = text.substr(start).take_while(isWordCharacter);
  if (name.empty())
    return nullptr;

  const auto offset = static_cast<unsigned>(start);
  std::string description;
  if (const auto launch = driver::proveLaunchAt(analysis, path, offset))
    description = Writer(view).describe(launch->proof);
  else
    description = Writer(view).describe(driver::findPointerTargets(analysis, {path, offset, name}));
  if (description.empty())
    return nullptr;
  return json::Object{
      {"range", view.range(path, start, name.size())},
      {"contents", json::Object{{"kind", view.client().showsMarkdown ? "markdown" : "plaintext"},
                                {"value", description}}}};
}

} // namespace cutidy::tool::lsp
