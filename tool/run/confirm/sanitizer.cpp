#include "tool/run/confirm/sanitizer.h"

#include "contracts/check_names.h"
#include "frontend/commands/toolkit.h"
#include "support/files.h"
#include "support/paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

namespace cutidy::tool {
namespace {

using llvm::StringRef;

/// The one in the toolkit, or else on the path.
llvm::Expected<std::string> findSanitizer(StringRef cudaPath) {
  const auto toolkit = llvm::expectedToOptional(frontend::findInstalledToolkit(cudaPath));
  const std::string own = toolkit ? toolkit->root + "/bin/compute-sanitizer" : "";
  return findProgram(llvm::sys::fs::can_execute(own) ? own : "compute-sanitizer");
}

/// Returns why the run shows nothing, or an empty string.
std::string runSanitizer(const RunRequest &request, std::vector<Report> &reports) {
  if (request.settings.hostDevice)
    return "kernels do not run on the host device";
  const std::optional<std::string> program =
      llvm::expectedToOptional(findSanitizer(request.cudaPath));
  if (!program)
    return "that takes compute-sanitizer, which is not installed";
  TemporaryFolder folder;
  if (llvm::Error error = folder.create())
    return llvm::toString(std::move(error));
  const std::string path = folder.path() + "/log";
  // Without padding, an access just past one buffer may land in the next. Ending only the faulty
  // kernel lets the program get to its later launches.
  Child child{{*program, "--log-file", path, "--strip-paths", "no", "--padding", "4096",
               "--destroy-on-device-error", "kernel", "--report-api-errors", "no", "--print-limit",
               "20000"},
              {},
              Streams::Captured};
  llvm::append_range(child.command, request.command);
  std::string log;
  if (llvm::Error error =
          llvm::joinErrors(runChild(child).takeError(), support::readFile(path).moveInto(log)))
    return "compute-sanitizer failed: " + llvm::toString(std::move(error));
  llvm::append_range(reports, readSanitizerLog(log));
  const StringRef failure = StringRef(log).split("= Error: ").second.split('\n').first;
  if (!failure.empty() && !failure.starts_with("process didn't terminate"))
    return "compute-sanitizer failed: " + failure.str();
  return StringRef(log).contains("were not printed")
             ? "compute-sanitizer found too many other faults"
             : "";
}

} // namespace

std::vector<Report> readSanitizerLog(StringRef log) {
  const llvm::Regex frame("^(at|Device Frame:|Host Frame:) .* in (/.*):([0-9]+)( \\[0x.*)?$");
  std::vector<Diagnosis> faults;
  bool isInFault = false;
  for (StringRef line : llvm::split(log, '\n')) {
    line = line.ltrim('=').rtrim();
    // A record's first line is not indented.
    if (!line.starts_with("  ")) {
      isInFault = line.consume_front(" Invalid __");
      if (isInFault)
        faults.push_back({{{},
                           std::string(check_names::kernelOverflow),
                           "compute-sanitizer saw an invalid __" + line.str()}});
    } else if (llvm::SmallVector<StringRef> parts; isInFault && frame.match(line.ltrim(), &parts)) {
      report::Location location{support::realPath(parts[2])};
      parts[3].getAsInteger(10, location.line);
      faults.back().lines.push_back(location);
      if (parts[1] == "at")
        faults.back().finding.location = location;
    } else if (isInFault && line.ltrim().starts_with("by thread")) {
      faults.back().finding.message += " " + line.ltrim().str();
    }
  }
  std::vector<Report> reports;
  for (Diagnosis &fault : faults) {
    auto known = llvm::find_if(
        reports, [&](const Report &report) { return report.diagnosis.lines == fault.lines; });
    ++(known != reports.end() ? *known : reports.emplace_back(std::move(fault))).occurrences;
  }
  return reports;
}

void sanitize(const RunRequest &request, RunResult &result) {
  if (result.problems.empty())
    result.whyKernelsAreUnchecked = runSanitizer(request, result.reports);
}

} // namespace cutidy::tool
