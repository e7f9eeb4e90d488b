#include "tool/run/doctor_verb.h"

#include "frontend/commands/standard_library.h"
#include "frontend/commands/toolkit.h"
#include "frontend/parse/parser.h"
#include "support/errors.h"
#include "support/wording.h"
#include "tool/base/console.h"
#include "tool/run/confirm/build.h"
#include "tool/run/launch/machine.h"
#include "tool/run/launch/session.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

#include <dlfcn.h>

namespace cutidy::tool {
namespace {

constexpr llvm::StringRef usage =
    "Shows the toolkit, driver, GPUs and CUPTI that cutidy finds, and what works with them.\n\n"
    "Usage: cutidy doctor [OPTIONS]\n";

void printRow(llvm::StringRef label, const llvm::Twine &text) {
  constexpr unsigned labelWidth = 20;
  llvm::outs() << llvm::left_justify(label, labelWidth) << support::harmless(text.str()) << '\n';
}

template <class T>
std::string problemOf(llvm::Expected<T> &value) {
  return value ? "" : llvm::toString(value.takeError());
}

void printAbility(llvm::StringRef label, const std::string &problem) {
  printRow(label, problem.empty() ? "works" : "does not work: " + problem);
}

void printDriver(const Driver &driver) {
  printRow("driver", driver.version != 0 ? "supports CUDA " + versionText(driver.version) : "none");
  for (const std::string &gpu : driver.gpus)
    printRow("GPU", gpu);
  if (driver.gpus.empty())
    printRow("GPU", "none");
}

std::string describeCupti(const std::string &path) {
  void *library = dlopen(path.c_str(), RTLD_LAZY);
  auto *query = reinterpret_cast<int (*)(unsigned *)>(
      library != nullptr ? dlsym(library, "cuptiGetVersion") : nullptr);
  unsigned version = 0;
  if (query == nullptr || query(&version) != 0)
    return "none: " + path + " cannot be loaded";
  return "API version " + std::to_string(version) + " at " + path;
}

/// Why `cutidy run` would not work, or empty. Finds out by running cutidy itself under the runtime.
std::string problemWithRun(const Driver &driver, const std::string &cudaPath) {
  if (!driver.problem.empty())
    return driver.problem;
  llvm::Expected<RunResult> trial = runChecked(
      {.command = {llvm::sys::fs::getMainExecutable("cutidy", nullptr), "doctor", "--driver-only"},
       .cudaPath = cudaPath,
       .streams = Streams::Captured});
  return trial ? llvm::join(trial->problems, "; ") : problemOf(trial);
}

std::string problemWithCheck(const std::string &cudaPath) {
  llvm::Expected<frontend::Environment> environment = frontend::findEnvironment(cudaPath, "");
  if (!environment)
    return problemOf(environment);
  return llvm::toString(frontend::requireStandardLibrary({"climits"}, environment->systemFolders));
}

int examine(const std::string &cudaPath) {
  llvm::Expected<std::string> cupti = findCupti(cudaPath);
  if (!cupti)
    return fail(cupti.takeError());
  const auto toolkit = llvm::expectedToOptional(frontend::findInstalledToolkit(cudaPath));
  llvm::Expected<std::string> nvcc = findNvcc(cudaPath);
  llvm::Expected<std::string> host = findInjected(hostLibrary);
  const Driver driver = probeDriver();
  printRow("toolkit", toolkit ? "CUDA " + versionText(toolkit->version) + " at " + toolkit->root
                              : "none; bundled declarations stand in");
  printRow("nvcc", nvcc ? *nvcc : "none");
  printDriver(driver);
  printRow("CUPTI", describeCupti(*cupti));

  llvm::outs() << '\n';
  std::string runProblem = problemWithRun(driver, cudaPath);
  std::string buildProblem = problemOf(nvcc);
  if (toolkit && driver.version != 0 && driver.version / 1000 < toolkit->version / 1000)
    buildProblem = "the driver is too old for what this toolkit builds";
  printAbility("check", problemWithCheck(cudaPath));
  printAbility("run", runProblem);
  printAbility("run --device=host", problemOf(host));
  printAbility("confirm", buildProblem.empty() ? runProblem : buildProblem);
  return exitClean;
}

} // namespace

int runDoctor(Arguments arguments) {
  std::string cudaPath;
  bool driverOnly = false;
  OptionParser parser(usage.str());
  parser.text("cuda-path", "FOLDER", "the CUDA toolkit to look at", cudaPath);
  parser.flag("driver-only", "show only the driver and the GPUs", driverOnly);
  return withOperands(parser, arguments, [&](const Operands &operands) {
    if (!operands.words.empty() || operands.afterDashes)
      return fail("doctor takes only options");
    if (!driverOnly)
      return examine(cudaPath);
    printDriver(loadDriver());
    return exitClean;
  });
}

} // namespace cutidy::tool
