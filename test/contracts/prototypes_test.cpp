#include "contracts/table.h"
#include "frontend/commands/toolkit.h"
#include "test/contracts/comparison.h"
#include "test/support/process.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <llvm/ADT/STLExtras.h>

#include <filesystem>

namespace cutidy::test {
namespace {

using contracts::Contract;
using Names = std::vector<std::string>;

const std::string ownHeaders = CUTIDY_SOURCE_DIR "/frontend/headers/";

/// Skips the test unless every header is installed.
Declarations declarationsIn(const Names &headers, std::string source) {
  auto toolkit = frontend::findInstalledToolkit("");
  if (!toolkit)
    SKIP(llvm::toString(toolkit.takeError()));
  constexpr unsigned tablesRelease = 13000;
  if (toolkit->version < tablesRelease)
    SKIP("the tables follow CUDA 13, and the toolkit is older");
  const Names folders = {toolkit->includeFolder, toolkit->includeFolder + "/cccl",
                         CUTIDY_NPP_HEADERS, "/usr/include/x86_64-linux-gnu/mpi",
                         "/usr/include/aarch64-linux-gnu/mpi"};
  for (const std::string &header : headers) {
    const auto holdsHeader = [&](const std::filesystem::path &folder) {
      return std::filesystem::exists(folder / header);
    };
    if (llvm::none_of(folders, holdsHeader))
      SKIP(header << " is not installed");
    source += "#include <" + header + ">\n";
  }
  const ScratchFolder scratch;
  scratch.write("a.cpp", source);
  Names command = {CUTIDY_COMPILER, "-std=c++17", "-E", "-P", "-w", "a.cpp"};
  for (const std::string &folder : folders)
    command.push_back("-I" + folder);
  const Outcome outcome = runProgram(command, scratch.path());
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  Declarations declarations;
  scanDeclarations(outcome.out, declarations);
  return declarations;
}

Contract parsed(const std::string &row) {
  return std::get<Contract>(contracts::parseContract(row));
}

std::vector<Contract> contractsIn(const std::string &table) {
  std::vector<Contract> all;
  // The headers are scanned for free functions only, and `on` is a method of Thrust's policies.
  for (const contracts::Row &row : contracts::builtInRows())
    if (row.table == table + ".contracts" && !row.name.ends_with("::on"))
      all.push_back(parsed(row.text()));
  return all;
}

std::set<std::string> propertiesSetBy(const std::vector<Contract> &table) {
  std::set<std::string> properties;
  for (const Contract &contract : table) {
    for (const contracts::Clause &clause : contract.clauses) {
      if (clause.verb == contracts::Verb::Set)
        properties.insert(clause.find(contracts::Key::Subject)->name);
      if (clause.verb == contracts::Verb::Create && clause.find(contracts::Key::Value) != nullptr)
        properties.insert("flags");
    }
  }
  return properties;
}

/// Empty if some overload agrees with the contract.
std::string faultOf(const Contract &contract, const Declarations &header,
                    const std::set<std::string> &properties) {
  llvm::StringRef name = contract.name;
  // CUB's overloads differ in their middle, so its rows leave nothing out.
  const bool isWhole = name.consume_front("cub::");
  name.consume_front("thrust::");
  std::string fault = "not declared";
  for (const auto &[unused, prototype] :
       llvm::make_range(header.functions.equal_range(name.str()))) {
    if (isWhole && prototype.size() != contract.parameters.size())
      continue;
    fault = contradiction(contract, prototype, header, properties);
    if (fault.empty())
      break;
  }
  return fault;
}

/// The rows for older releases, which no installed header can vouch for.
bool isRetired(llvm::StringRef name) {
  return name.starts_with("cudaThread") || name.contains_insensitive("bindTexture") ||
         name.contains("ReductionGetBuffer") || name == "nppsSum_32f" ||
         name == "nppGetStreamContext";
}

void checkTable(const std::string &name, const Names &headers, const std::string &prelude = "") {
  const Declarations header = declarationsIn(headers, prelude);
  const std::vector<Contract> table = contractsIn(name);
  const std::set<std::string> properties = propertiesSetBy(table);
  REQUIRE_FALSE(table.empty());
  std::string faults;
  for (const Contract &contract : table)
    if (const std::string fault = faultOf(contract, header, properties);
        !fault.empty() && !isRetired(contract.name))
      faults += contract.name + ": " + fault + "\n";
  INFO(faults);
  CHECK(faults.empty());
}

} // namespace

TEST_CASE("a contract that contradicts its prototype is caught") {
  Declarations header;
  scanDeclarations("; ; ; typedef struct { int width; } Size;"
                   "int f(const float *in, void *out, int n, Size size, cudaStream_t s = 0); ; ;",
                   header);
  const auto [clauses, fault] = GENERATE(table<std::string, std::string>({
      {"read(in, bytes=size.width*element(in)) write(out, bytes=n) queue(s)", ""},
      {"write(in)", "constant memory is written"},
      {"read(n)", "a buffer is a int"},
      {"read(in, bytes=out)", "a size is a pointer"},
      {"read(in, bytes=n*out)", "a pointer is scaled"},
      {"read(in, bytes=size.height)", "Size has no field height"},
      {"write(out, bytes=element(out))", "a void has no elements"},
      {"query(*n)", "a int is dereferenced"},
      {"write(out, bytes=cudaSize(n))", "cudaSize is given a int"},
      {"queue(policy)", ""},
      {"read(policy)", "a buffer is a cudaStream_t"},
      {"queue(n)", "a stream is a int"},
      {"queue(n.stream)", "no row sets the property stream"},
  }));
  CHECK(faultOf(parsed("f(in, out, n, size, s): " + clauses), header, {}) == fault);
  CHECK(faultOf(parsed("f(a, b, c, d, e, f):"), header, {}) == "too many parameters");
  CHECK(faultOf(parsed("g():"), header, {}) == "not declared");
}

TEST_CASE("the runtime API's contracts fit its header") {
  // The overloads for symbols are declared only for nvcc.
  checkTable("runtime_api", {"cuda_runtime.h"},
             "#define __CUDACC__\n#define __NV_NO_HOST_COMPILER_CHECK 1\n");
}

TEST_CASE("the driver API's contracts fit its header") {
  checkTable("driver_api", {"cuda.h"});
}

TEST_CASE("the contracts of both APIs' other objects fit their headers") {
  checkTable("runtime_api_objects", {"cuda_runtime_api.h"});
  checkTable("driver_api_objects", {"cuda.h"});
}

TEST_CASE("NPP's contracts fit its headers") {
  checkTable("npp", {"npp.h"});
}

TEST_CASE("NPP's generated contracts fit the release that is installed") {
  const Declarations header = declarationsIn({"npp.h"}, "");
  const std::vector<Contract> table = contractsIn("npp_generated");
  const std::set<std::string> properties = propertiesSetBy(table);
  size_t declared = 0;
  std::string faults;
  for (const Contract &contract : table) {
    // Each minor release of NPP adds and drops some names.
    if (!header.functions.contains(contract.name))
      continue;
    ++declared;
    if (const std::string fault = faultOf(contract, header, properties); !fault.empty())
      faults += contract.name + ": " + fault + "\n";
  }
  INFO(faults);
  CHECK(faults.empty());
  CHECK(declared > table.size() * 8 / 10);
}

TEST_CASE("cuBLAS's contracts fit its headers") {
  checkTable("cublas", {"cublas.h"});
}

TEST_CASE("cuBLASLt's contracts fit its header") {
  checkTable("cublas_lt", {"cublasLt.h"});
}

TEST_CASE("cuDNN's contracts fit its headers") {
  checkTable("cudnn", {"cudnn.h"});
}

TEST_CASE("MPI's contracts fit its header") {
  checkTable("host_mpi", {"mpi.h"}, "#define OMPI_SKIP_MPICXX\n#define MPICH_SKIP_MPICXX\n");
}

TEST_CASE("cuFFT's contracts fit its headers") {
  checkTable("cufft", {"cufftXt.h"});
}

TEST_CASE("cuRAND's contracts fit its header") {
  checkTable("curand", {"curand.h"});
}

TEST_CASE("cuSOLVER's contracts fit its headers") {
  checkTable("cusolver", {"cusolverDn.h", "cusolverSp.h"});
}

TEST_CASE("cuSPARSE's contracts fit its header") {
  checkTable("cusparse", {"cusparse.h"});
}

TEST_CASE("NCCL's contracts fit its header") {
  checkTable("nccl", {"nccl.h"});
}

TEST_CASE("CUDPP's contracts fit the declarations that stand in for it") {
  checkTable("cudpp", {ownHeaders + "stand_ins/cudpp.h"});
}

TEST_CASE("CUB's contracts fit its headers") {
  checkTable("cub", {"cub/cub.cuh"});
}

TEST_CASE("Thrust's contracts fit its headers") {
  Names headers;
  for (const char *name : {"adjacent_difference",
                           "binary_search",
                           "count",
                           "equal",
                           "extrema",
                           "gather",
                           "generate",
                           "inner_product",
                           "logical",
                           "merge",
                           "partition",
                           "remove",
                           "replace",
                           "reverse",
                           "scan",
                           "scatter",
                           "sequence",
                           "set_operations",
                           "shuffle",
                           "sort",
                           "swap",
                           "tabulate",
                           "transform_scan",
                           "uninitialized_copy",
                           "uninitialized_fill",
                           "unique"})
    headers.push_back("thrust/" + std::string(name) + ".h");
  checkTable("thrust", headers);
}

} // namespace cutidy::test
