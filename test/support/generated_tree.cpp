#include "test/support/generated_tree.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <array>

namespace cutidy::test {
namespace {

constexpr std::size_t strandCount = 10;
constexpr std::array files = {"alpha.cpp", "beta.cpp",  "gamma.cpp", "delta.cpp",
                              "omega.cpp", "kernel.cu", "shared.h",  "main.cpp"};
constexpr std::size_t cudaFile = 5;
constexpr std::size_t headerFile = 6;
constexpr std::size_t mainFile = 7;

/// How a pointer gets from the function that allocates it to the one that uses it. `#` stands for
/// the strand's number, and `@` for the allocation into `p` or the use of `p`.
struct Carrier {
  const char *header;
  const char *maker;
  const char *user;
  const char *calls;
};

constexpr std::array<Carrier, 6> carriers = {{
    {"float *make#();\nvoid use#(float *p);\n", "float *make#() { float *p; @ return p; }\n",
     "void use#(float *p) { @ }\n", "use#(make#());"},
    {"struct Box# { int n; float *data; };\nvoid make#(Box# *b);\nvoid use#(Box# *b);\n",
     "void make#(Box# *b) { float *&p = b->data; @ }\n",
     "void use#(Box# *b) { float *p = b->data; @ }\n", "Box# b#; make#(&b#); use#(&b#);"},
    {"struct Box# { float *data; };\n", "void make#(Box# *b) { float *p; @ b->data = p; }\n",
     "void use#(Box# *b) { float *p = b->data; @ }\n", ""},
    {"extern float *table#;\nvoid make#();\nvoid use#();\n",
     "float *table#;\nvoid make#() { float *p; @ table# = p; }\n",
     "void use#() { float *p = table#; @ }\n", "make#(); use#();"},
    {"class Owner# { float *p; public: Owner#(); void use(); };\n", "Owner#::Owner#() { @ }\n",
     "void Owner#::use() { @ }\n", "Owner# owner#; owner#.use();"},
    {"float *make#();\ninline float *fetch#() { return make#(); }\n"
     "template <class T> T *pass#(T *p) { return p; }\n",
     "float *make#() { float *p; @ return p; }\n",
     "void use#() { float *p = pass#(fetch#()); @ }\n", ""},
}};

std::string replaced(std::string text, char mark, const std::string &with) {
  for (std::size_t at = text.find(mark); at != std::string::npos;
       at = text.find(mark, at + with.size()))
    text.replace(at, 1, with);
  return text;
}

/// Enough instances to use up the template's budget. Only the last one's type can make a fault.
std::string manyInstances(const std::string &lastType) {
  std::string text = "template <class T, int N> void send(T *host) {\n  T *p;\n"
                     "  cudaMalloc(&p, N * sizeof(float));\n"
                     "  cudaMemcpy(p, host, N * sizeof(T), cudaMemcpyHostToDevice);\n"
                     "  cudaFree(p);\n}\n";
  for (int count = 1; count <= 200; ++count)
    text += "template void send<float, " + std::to_string(count) + ">(float *);\n";
  return text + "template void send<" + lastType + ", 201>(" + lastType + " *);\n";
}

} // namespace

GeneratedProgram::GeneratedProgram(unsigned seed) : random_(seed), blankLines_(files.size()) {
  while (strands_.size() < strandCount)
    strands_.push_back(makeStrand(strands_.size()));
  strands_.push_back({.user = manyInstances(pick({"float", "double"})), .userFile = cudaFile});
}

GeneratedProgram::Strand GeneratedProgram::makeStrand(std::size_t number) {
  const std::string allocation =
      pick({"cudaMalloc((void **)&p, 16);", "cudaMalloc((void **)&p, 64);",
            "cudaMallocHost((void **)&p, 16);", "cudaMallocManaged((void **)&p, 64, 1);",
            "p = (float *)malloc(64);", "p = new float[4]; cudaHostRegister(p, 16, 0);"});
  const std::string use = pick({"p[0] = 1;", "p[1] += 2;", "cudaMemset(p, 0, 32);", "cudaFree(p);",
                                "free(p);", "clear<<<1, 4>>>(p);"});
  const Carrier &carrier = carriers.at(pick(carriers.size()));
  const auto numbered = [&](const std::string &text) {
    return replaced(text, '#', std::to_string(number));
  };
  // The first two files get all the CUDA calls, so that the next three often name no CUDA at all.
  const auto fileFor = [&](llvm::StringRef code) {
    return code.contains("<<<") ? cudaFile : pick(code.contains("cuda") ? 2 : cudaFile);
  };
  return {.header = numbered(carrier.header),
          .maker = numbered(replaced(carrier.maker, '@', allocation)),
          .user = numbered(replaced(carrier.user, '@', use)),
          .calls = pick(3) == 0 ? "" : numbered(carrier.calls),
          .makerFile = fileFor(allocation),
          .userFile = fileFor(use)};
}

void GeneratedProgram::edit() {
  const std::size_t number = pick(strandCount);
  strands_[number] = makeStrand(number);
  blankLines_[pick(files.size())] += 1 + pick(3);
}

void GeneratedProgram::writeTo(const ScratchFolder &scratch, const std::string &folder) const {
  std::array<std::string, files.size()> texts;
  texts[cudaFile] = "__global__ void clear(float *p) { p[threadIdx.x] = 0; }\n";
  texts[mainFile] = "int main() {\n";
  for (const Strand &strand : strands_) {
    texts[headerFile] += strand.header;
    texts.at(strand.makerFile) += strand.maker;
    texts.at(strand.userFile) += strand.user;
    texts[mainFile] += strand.calls + "\n";
  }
  texts[mainFile] += "}\n";
  for (const auto [index, text] : llvm::enumerate(texts)) {
    std::string top = index == headerFile ? "#include <stdlib.h>\n" : "#include \"shared.h\"\n";
    if (llvm::StringRef(text).contains("cuda"))
      top += "#include <cuda_runtime_api.h>\n";
    top.append(blankLines_[index], '\n');
    scratch.write(folder + "/" + files.at(index), top + text);
  }
}

} // namespace cutidy::test
