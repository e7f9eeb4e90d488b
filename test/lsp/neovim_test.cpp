#include "test/support/marked_source.h"
#include "test/support/process.h"
#include "test/support/programs.h"

#include <catch2/catch_test_macros.hpp>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include <cstdlib>

namespace cutidy::test {
namespace {

/// The manual's own lines, so that those are what is tested.
std::string manualsBlock(const std::string &language) {
  const std::string page = readSourceFile("docs/editor.md");
  return llvm::StringRef(page).split("```" + language + "\n").second.split("```").first.str();
}

Outcome runNeovim(const ScratchFolder &folder, const Lines &arguments) {
  if (!llvm::sys::findProgramByName("nvim"))
    SKIP("Neovim is not installed");
  Lines command = {"timeout", "280", "nvim", "--headless", "-n", "-i", "NONE", "--noplugin"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return runProgram(
      command, folder.path(),
      {"PATH=" + llvm::sys::path::parent_path(CUTIDY_PROGRAM).str() + ":" + std::getenv("PATH"),
       "HOME=" + folder.path(), "XDG_CACHE_HOME=" CUTIDY_BUILD_DIR "/test/cache"});
}

} // namespace

TEST_CASE("Neovim, set up as the manual says, shows, explains, fixes and silences", "[lsp]") {
  const ScratchFolder folder;
  const std::string name = "d\xC3\xA9j\xC3\xA0 vu/a.cu";
  const std::string comment = "/* \xF0\x9F\x98\x80 */ ";
  const std::string session = CUTIDY_SOURCE_DIR "/test/lsp/data/neovim_session.lua";
  folder.write("init.lua", manualsBlock("lua"));
  folder.write(name, copiesToPointer(comment + "&"));
  const Outcome outcome = runNeovim(folder, {"-u", "init.lua", "-S", session, name});
  INFO(outcome);
  CHECK(outcome.status == 0);
  const std::string rest = "host, device, 64 * sizeof(float), cudaMemcpyDeviceToHost);";
  CHECK(outcome.out == "4 cuda-address-of-pointer cudaMemcpy\n"
                       "`host` points to host heap memory\n"
                       "  cudaMemcpy(" +
                           comment + rest +
                           "\n"
                           "5 cuda-address-of-pointer cudaMemcpy\n"
                           "  cudaMemcpy(" +
                           comment + "&" + rest +
                           " // NO"
                           "LINT(cuda-address-of-pointer)\n");
  CHECK(folder.read(name) == copiesToPointer(comment + "&"));
}

TEST_CASE("Vim's :make, set up as the manual says, lists a finding and its note", "[lsp]") {
  const ScratchFolder folder;
  folder.write("init.vim", manualsBlock("vim"));
  folder.write("a b.cu", readsDeviceMemory());
  const Outcome outcome = runNeovim(
      folder,
      {"-u", "init.vim", "-c", "silent make", "-c",
       "call writefile(map(getqflist(), {_, e -> bufname(e.bufnr).':'.e.lnum.e.type}), 'list')",
       "-c", "qall!", "a b.cu"});
  INFO(outcome);
  CHECK(folder.read("list") == "a b.cu:4w\na b.cu:3n\n");
}

} // namespace cutidy::test
