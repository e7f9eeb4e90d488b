#include "report/baseline.h"
#include "test/report/documents.h"

#include <catch2/catch_test_macros.hpp>

#include <filesystem>

namespace cutidy::test {
namespace {

using report::Baseline;
using Numbers = std::vector<unsigned>;

Baseline baselineOf(const std::string &marked, const ScratchFolder &nextCheckout) {
  const ScratchFolder folder;
  Baseline baseline{.base = folder.path()};
  baseline.add(markedDocument(folder, "a.cu", marked).entries);
  return llvm::cantFail(Baseline::parse(baseline.format(), nextCheckout.path()));
}

Numbers linesLeft(Baseline &baseline, report::Document document) {
  baseline.cancel(document.entries);
  Numbers lines;
  for (const report::Entry &entry : document.entries)
    lines.push_back(entry.finding.location.line);
  return lines;
}

/// The lines of the findings that are new once the file has changed.
Numbers newLines(const std::string &before, const std::string &after) {
  const ScratchFolder folder;
  Baseline baseline = baselineOf(before, folder);
  return linesLeft(baseline, markedDocument(folder, "a.cu", after));
}

report::Anchor anchorIn(const std::string &marked) {
  return markedDocument({}, "a.cu", marked).entries.at(0).anchor;
}

TEST_CASE("a finding is anchored to its statement and function", "[baseline]") {
  CHECK(anchorIn("void f() { if (a) return @p[0] /* ; */ + 1; }").code == "return p[0]+1");
  CHECK(anchorIn("void f() { for (int i = 0; i < @p[0]; ++i) g(); }").code ==
        "for(int i=0;i<p[0];++i)");
  CHECK(anchorIn("#define A {\nvoid f() {\n#if B\n@g(\"a;\" \"b\", ';');\n#endif\n}").code ==
        "g(\"...\",';')");
  CHECK(anchorIn("void f() { g(); @} int h;").code == "}");

  CHECK(
      anchorIn("namespace n { struct S { int a() { return 1; } int b() { @g(); } }; }").function ==
      "b");
  CHECK(anchorIn("Pool::Pool() : a{0}, b{} { run([] { @g(); }); }").function == "Pool");
  CHECK(anchorIn("__global__ void __launch_bounds__(64) k(int *p) { @g(); }").function == "k");

  const report::Anchor spread = anchorIn("void f() {\n  copy(a,\n    @b,\n    c);\n}\n");
  CHECK(spread.firstLine == 2);
  CHECK(spread.lastLine == 4);
}

TEST_CASE("a baseline outlasts a new layout", "[baseline]") {
  const std::string before = "void f(){if(n)printf(\"caf\xE9 %f\",@p[0]);else @q[1]=2;}";
  CHECK(newLines(before, "// Added.\r\n\r\nvoid renamed()\r\n{\r\n\tint added;\r\n\tif (n) {\r\n"
                         "\t\tprintf(\"caf\u00E9 \" // Why.\r\n\"%f\",\r\n@p [ 0 ]);\r\n"
                         "\t} else {\r\n@q[1]\u00A0= 2;\r\n}\r\n}\r\n")
            .empty());
  CHECK(newLines(before, "void f(){if(n)printf(\"\",@p[0]);\nelse @q[2]=2;}") == Numbers{2});
}

TEST_CASE("a baseline counts repeats, and the one that was added is the new one", "[baseline]") {
  const std::string f = "void f() { a(); @*p = 0; b(); }\n";
  const std::string g = "void g() { a(); @*p = 0; b(); }\n";
  CHECK(newLines(f, f + g) == Numbers{2});
  CHECK(newLines(f, g + f) == Numbers{1});
  CHECK(newLines(f + g, g + f).empty());
  CHECK(newLines(f, "void f() { @*p = 0; c();\na(); @*p = 0; b(); }") == Numbers{1});
  CHECK(newLines(f, "void f() { a(); @*p = 0; c();\n@*p = 0; }") == Numbers{2});
  CHECK(newLines("@x;@x;@x;@x;", "@x;@x;@x;@x;@x;@x;").size() == 2);
}

TEST_CASE("a baseline follows a renamed file, but not a copy", "[baseline]") {
  const std::string text = "void f() { @*p = 0; }\n";
  const ScratchFolder folder;
  Baseline baseline = baselineOf(text, folder);
  folder.write("a.cu", "");
  CHECK(linesLeft(baseline, markedDocument(folder, "b.cu", text)) == Numbers{1});
  CHECK(baseline.counts.size() == 1);
  std::filesystem::remove(folder.path("a.cu"));
  CHECK(linesLeft(baseline, markedDocument(folder, "b.cu", text)).empty());
  CHECK(baseline.counts.empty());
}

} // namespace
} // namespace cutidy::test
