#include "tool/run/launch/session.h"

#include "support/errors.h"
#include "support/files.h"
#include "tool/run/launch/machine.h"
#include "tool/run/launch/start_failure.h"
#include "tool/run/symbols/own_frames.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <fstream>
#include <map>
#include <memory>

namespace cutidy::tool {
namespace {

using runtime::Event;
using runtime::EventKind;
using runtime::Tally;

constexpr const char *injectionVariable = "CUDA_INJECTION64_PATH";

/// Reads the journal as it grows.
class Listener {
public:
  Listener(const std::string &folder, Admit admit)
      : journalPath_(folder + runtime::journalName), admit_(admit) {}

  void catchUp() {
    // Open the journal afresh each time, or the program would inherit the descriptor.
    std::ifstream journal(journalPath_, std::ios::binary);
    journal.seekg(static_cast<std::streamoff>(bytesRead_));
    const std::string unread(std::istreambuf_iterator<char>(journal), {});
    std::string_view rest = unread;
    while (const std::optional<Event> event = runtime::decode(rest))
      take(*event);
    bytesRead_ += unread.size() - rest.size();
  }

  RunResult finish(const Tally &tally) {
    catchUp();
    for (const auto &[index, counter] : counters_)
      result_.reports[index].occurrences +=
          counter != 0 && counter < tally.repeats.size() ? tally.repeats.at(counter).load() : 1;
    result_.callsChecked = tally.callsChecked;
    result_.reductionsVerified = tally.reductionsVerified;
    return std::move(result_);
  }

private:
  void take(const Event &event) {
    if (event.kind == EventKind::Reached) {
      for (const SourceFrame &frame : ownFrames(symboliser_.symbolise(event.stack)))
        result_.reached.insert(frame.location);
    } else if (event.kind == EventKind::Reduction) {
      result_.reductions.push_back(event.message);
    } else if (event.kind == EventKind::Problem) {
      if (!llvm::is_contained(result_.problems, event.message))
        result_.problems.push_back(event.message);
    } else if (std::optional<Diagnosis> diagnosis = diagnose(event, symboliser_)) {
      if (event.kind == EventKind::Suspicion)
        result_.suspicions.push_back({std::move(*diagnosis)});
      else
        add(std::move(*diagnosis), event.counter);
    }
  }

  void add(Diagnosis diagnosis, std::uint32_t counter) {
    const report::Finding &finding = diagnosis.finding;
    // Without a line, the message is all that tells two faults apart.
    const Key key{finding.check, finding.location,
                  finding.location.line == 0 ? finding.message : ""};
    if (!indices_.contains(key)) {
      if (admit_ && !admit_(diagnosis))
        return;
      indices_[key] = result_.reports.size();
      result_.reports.push_back({std::move(diagnosis)});
    } else {
      llvm::append_range(result_.reports[indices_[key]].diagnosis.lines, diagnosis.lines);
    }
    counters_.emplace_back(indices_[key], counter);
  }

  using Key = std::tuple<std::string, report::Location, std::string>;

  std::string journalPath_;
  std::size_t bytesRead_ = 0;
  Admit admit_;
  Symboliser symboliser_;
  RunResult result_;
  std::map<Key, std::size_t> indices_;
  /// Pairs of a report's index and its index in `Tally::repeats`.
  std::vector<std::pair<std::size_t, std::uint32_t>> counters_;
};

llvm::Error createFiles(const std::string &folder, const runtime::Settings &settings) {
  static_assert(offsetof(Tally, settings) == 0);
  std::string tally(sizeof(Tally), '\0');
  std::memcpy(tally.data(), static_cast<const void *>(&settings), sizeof settings);
  return llvm::joinErrors(support::writeFile(folder + runtime::tallyName, tally),
                          support::writeFile(folder + runtime::journalName, ""));
}

std::unique_ptr<Tally> readTally(const std::string &folder) {
  auto tally = std::make_unique<Tally>();
  std::ifstream(folder + runtime::tallyName, std::ios::binary)
      .read(reinterpret_cast<char *>(tally.get()), sizeof(Tally));
  return tally;
}

/// A path to the library `name` that LD_PRELOAD accepts, through a link in `folder` if need be.
/// LD_PRELOAD splits its value at spaces and colons, and has no way to quote them.
llvm::Expected<std::string> preloadable(llvm::StringRef name, const std::string &folder) {
  llvm::Expected<std::string> path = findInjected(name);
  if (!path || path->find_first_of(" :") == std::string::npos)
    return path;
  const std::string link = folder + "/" + name.str();
  if (folder.find_first_of(" :") != std::string::npos || llvm::sys::fs::create_link(*path, link))
    return support::failure("cannot preload '" + *path + "', whose path has a space or a colon");
  return link;
}

llvm::Expected<Child> prepare(const RunRequest &request, const std::string &folder) {
  Child child{request.command, {{runtime::sessionVariable, folder}}, request.streams};
  std::string &preload = child.environment["LD_PRELOAD"];
  if (llvm::Error error = preloadable(runtimeLibrary, folder).moveInto(preload))
    return error;
  if (request.settings.hostDevice) {
    llvm::Expected<std::string> host = preloadable(hostLibrary, folder);
    if (!host)
      return host.takeError();
    preload += ":" + *host;
  } else {
    if (const auto other = llvm::sys::Process::GetEnv(injectionVariable); other && !other->empty())
      return support::failure(llvm::Twine(injectionVariable) + " is set to '" + *other +
                              "', and CUDA allows only one such tool at a time");
    child.environment[injectionVariable] = preload;
    if (llvm::Error error =
            findCupti(request.cudaPath).moveInto(child.environment[runtime::cuptiVariable]))
      return error;
  }
  if (const auto others = llvm::sys::Process::GetEnv("LD_PRELOAD"); others && !others->empty())
    preload += ":" + *others;
  return child;
}

void explainUnchecked(const Child &child, const Tally &tally, RunResult &result) {
  // The dynamic loader exits with this status, even when lazy binding finds a symbol missing after
  // the program has started.
  constexpr int loaderStatus = 127;
  if (tally.processesStarted == 0 || result.ending.status == loaderStatus)
    for (const std::string &problem : loaderProblems(child))
      result.problems.push_back("the program cannot be loaded: " + problem);
  if (result.problems.empty() && result.callsChecked == 0)
    result.problems.push_back(explainSilence(child, tally.settings.hostDevice));
}

} // namespace

void RunRequest::addDeviceOption(OptionParser &parser) {
  parser.value("device", "DEVICE", "gpu (default), or host: a stand-in that runs no kernels",
               [this](llvm::StringRef name) -> llvm::Error {
                 settings.hostDevice = name == "host";
                 if (name != "host" && name != "gpu")
                   return support::failure("'" + name + "' is not gpu or host");
                 return llvm::Error::success();
               });
}

llvm::Expected<RunResult> runChecked(const RunRequest &request, Admit admit) {
  TemporaryFolder folder;
  if (llvm::Error error = folder.create())
    return error;
  if (llvm::Error error = createFiles(folder.path(), request.settings))
    return error;
  llvm::Expected<Child> child = prepare(request, folder.path());
  if (!child)
    return child.takeError();

  Listener listener(folder.path(), admit);
  llvm::Expected<Ending> ending = runChild(*child, [&] { listener.catchUp(); });
  if (!ending)
    return ending.takeError();
  const std::unique_ptr<Tally> tally = readTally(folder.path());
  RunResult result = listener.finish(*tally);
  result.ending = std::move(*ending);
  explainUnchecked(*child, *tally, result);
  return result;
}

} // namespace cutidy::tool
