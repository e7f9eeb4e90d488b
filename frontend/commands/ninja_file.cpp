#include "frontend/commands/ninja_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace cutidy::frontend {
namespace {

using Variables = llvm::StringMap<std::string>;

/// Variables that repeat each other can make a short file stand for any amount of text.
constexpr std::size_t longestValue = 1 << 20;

/// Replaces `$name`, `${name}`, and the escapes `$$`, `$ ` and `$:`.
std::string expand(llvm::StringRef text, const Variables &own, const Variables &outer = {}) {
  std::string result;
  while (!text.empty() && result.size() < longestValue) {
    const auto [plain, rest] = text.split('$');
    result += plain;
    text = rest;
    const bool hasBraces = text.consume_front("{");
    const llvm::StringRef name =
        text.take_while([](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; });
    if (name.empty())
      result += text.take_front();
    else
      result += own.contains(name) ? own.at(name) : outer.lookup(name);
    text = text.substr(std::max<std::size_t>(name.size(), 1) + (hasBraces ? 1 : 0));
  }
  return result;
}

/// Takes from `text` what comes before the first `end` that no `$` escapes.
llvm::StringRef takeUntil(llvm::StringRef &text, char end) {
  std::size_t length = 0;
  while (length < text.size() && text[length] != end)
    length += text[length] == '$' ? 2 : 1;
  const llvm::StringRef taken = text.take_front(length);
  text = text.substr(length + 1).ltrim(' ');
  return taken;
}

std::string quotedForShell(llvm::StringRef word) {
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

std::vector<std::string> logicalLines(llvm::StringRef text) {
  std::vector<std::string> lines;
  bool continues = false;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line = line.rtrim('\r');
    if (continues)
      line = line.ltrim(' ');
    else
      lines.emplace_back();
    continues = (line.size() - line.rtrim('$').size()) % 2 == 1;
    lines.back() += line.drop_back(continues ? 1 : 0);
  }
  return lines;
}

} // namespace

std::vector<NinjaStep> readNinjaFile(llvm::StringRef text) {
  struct Build {
    std::string rule;
    std::string input;
    Variables variables;
  };
  Variables globals;
  Variables commands;
  std::vector<Build> builds;
  std::string openRule;
  for (const std::string &whole : logicalLines(text)) {
    llvm::StringRef line = whole;
    const auto [name, value] = line.split('=');
    if (line.consume_front("rule ")) {
      openRule = line.trim();
    } else if (line.consume_front("build ")) {
      openRule.clear();
      takeUntil(line, ':');
      Build &build = builds.emplace_back(Build{.rule = takeUntil(line, ' ').str()});
      build.input = expand(takeUntil(line, ' '), globals);
      build.variables = {{"in", quotedForShell(build.input)}, {"out", "out.o"}};
    } else if (!line.starts_with(" ")) {
      globals[name.trim()] = expand(value.ltrim(), globals);
    } else if (!openRule.empty() && name.trim() == "command") {
      commands[openRule] = value.ltrim();
    } else if (openRule.empty() && !builds.empty()) {
      builds.back().variables[name.trim()] = expand(value.ltrim(), globals);
    }
  }
  std::vector<NinjaStep> steps;
  steps.reserve(builds.size());
  for (const Build &build : builds)
    steps.push_back({build.input, expand(commands.lookup(build.rule), build.variables, globals)});
  return steps;
}

} // namespace cutidy::frontend
