#include "report/replacements_format.h"

#include "report/fixes.h"
#include "report/sources.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/YAMLTraits.h>

#include <algorithm>

namespace cutidy::report {
namespace {

struct Message {
  std::string text;
  std::string file;
  unsigned offset = 0;
  std::vector<Edit> edits;
};

struct Diagnostic {
  std::string check;
  Message message;
  std::vector<Message> notes;
  std::string level;
};

struct Document {
  std::string mainFile;
  std::vector<Diagnostic> diagnostics;
};

} // namespace
} // namespace cutidy::report

LLVM_YAML_IS_SEQUENCE_VECTOR(cutidy::report::Edit)
LLVM_YAML_IS_SEQUENCE_VECTOR(cutidy::report::Message)
LLVM_YAML_IS_SEQUENCE_VECTOR(cutidy::report::Diagnostic)

template <>
struct llvm::yaml::MappingTraits<cutidy::report::Edit> {
  static void mapping(IO &io, cutidy::report::Edit &edit) {
    io.mapRequired("FilePath", edit.file);
    io.mapRequired("Offset", edit.offset);
    io.mapRequired("Length", edit.length);
    io.mapRequired("ReplacementText", edit.replacement);
  }
};

template <>
struct llvm::yaml::MappingTraits<cutidy::report::Message> {
  static void mapping(IO &io, cutidy::report::Message &message) {
    io.mapRequired("Message", message.text);
    io.mapRequired("FilePath", message.file);
    io.mapRequired("FileOffset", message.offset);
    io.mapRequired("Replacements", message.edits);
  }
};

template <>
struct llvm::yaml::MappingTraits<cutidy::report::Diagnostic> {
  static void mapping(IO &io, cutidy::report::Diagnostic &diagnostic) {
    io.mapRequired("DiagnosticName", diagnostic.check);
    io.mapRequired("DiagnosticMessage", diagnostic.message);
    io.mapOptional("Notes", diagnostic.notes);
    io.mapRequired("Level", diagnostic.level);
  }
};

template <>
struct llvm::yaml::MappingTraits<cutidy::report::Document> {
  static void mapping(IO &io, cutidy::report::Document &document) {
    io.mapRequired("MainSourceFile", document.mainFile);
    io.mapRequired("Diagnostics", document.diagnostics);
  }
};

namespace cutidy::report {
namespace {

Message messageAt(const Location &location, const std::string &text, Sources &sources) {
  Message message{.text = text, .file = location.file};
  if (const SourceFile *file = sources.find(location.file))
    message.offset = file->source().byteOrderMark.size() + file->lineStart(location.line) +
                     std::max(location.column, 1U) - 1;
  return message;
}

// Converts the edits' offsets to bytes on disk, as the format requires. Returns no edits for a
// UTF-16 file, since the format can only hold UTF-8 replacements.
std::vector<Edit> editsOnDisk(std::vector<Edit> edits, Sources &sources) {
  for (Edit &edit : edits) {
    const SourceFile *file = sources.find(edit.file);
    if (file == nullptr || file->source().encoding != support::Encoding::Bytes)
      return {};
    edit.offset += file->source().byteOrderMark.size();
  }
  return edits;
}

} // namespace

std::string formatReplacements(llvm::ArrayRef<Finding> findings) {
  Sources sources;
  const FixPlan plan(findings);
  std::set<Edit> exported;
  Document document{.mainFile = findings.empty() ? "" : findings.front().location.file};
  for (const Finding &finding : findings) {
    Diagnostic diagnostic{.check = finding.check,
                          .message = messageAt(finding.location, finding.message, sources),
                          .level = finding.severity == Severity::Error ? "Error" : "Warning"};
    if (plan.includes(finding))
      for (const Edit &edit : editsOnDisk(finding.fix, sources))
        if (exported.insert(edit).second)
          diagnostic.message.edits.push_back(edit);
    for (const Note &note : finding.notes)
      diagnostic.notes.push_back(messageAt(note.location, note.message, sources));
    document.diagnostics.push_back(std::move(diagnostic));
  }
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::yaml::Output yaml(out);
  yaml << document;
  return text;
}

} // namespace cutidy::report
