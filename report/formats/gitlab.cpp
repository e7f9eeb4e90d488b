#include "report/formats/ci.h"
#include "support/wording.h"

#include <llvm/Support/JSON.h>

namespace cutidy::report {
namespace {

void writeIssue(llvm::json::OStream &out, const Document &document, const Entry &entry) {
  const Finding &finding = entry.finding;
  out.attribute("description", support::harmless(entry.headline()));
  out.attribute("check_name", finding.check);
  out.attribute("fingerprint", entry.fingerprint);
  out.attribute("severity", finding.severity == Severity::Error ? "critical" : "major");
  // GitLab needs a path and a line, which a program without debug information does not give.
  const std::string &file = finding.location.file;
  out.attributeObject("location", [&] {
    out.attribute("path", file.empty() ? "." : asUtf8(document.relative(file)));
    out.attributeObject("lines",
                        [&] { out.attribute("begin", std::max(finding.location.line, 1U)); });
  });
}

} // namespace

std::string formatGitlab(const Document &document) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream out(stream, 2);
  out.array([&] {
    for (const Entry &entry : document.entries)
      out.object([&] { writeIssue(out, document, entry); });
  });
  return text + "\n";
}

} // namespace cutidy::report
