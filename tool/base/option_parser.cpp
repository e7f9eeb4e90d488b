#include "tool/base/option_parser.h"

#include "support/errors.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>

#include <algorithm>

namespace cutidy::tool {
namespace {

template <class Target>
OptionParser::Handler setsBoolean(Target &target) {
  return [&target](llvm::StringRef value) -> llvm::Error {
    const bool yes = value.equals_insensitive("true") || value == "1";
    if (!yes && !value.equals_insensitive("false") && value != "0")
      return support::failure("'" + value + "' is neither true nor false");
    target = yes;
    return llvm::Error::success();
  };
}

} // namespace

void OptionParser::flag(llvm::StringRef name, llvm::StringRef help, bool &target) {
  value(name, "", help, setsBoolean(target));
}

void OptionParser::flag(llvm::StringRef name, llvm::StringRef help, std::optional<bool> &target) {
  value(name, "", help, setsBoolean(target));
}

void OptionParser::value(llvm::StringRef name, llvm::StringRef placeholder, llvm::StringRef help,
                         Handler handler) {
  options_.push_back({.name = name.str(),
                      .placeholder = placeholder.str(),
                      .help = help.str(),
                      .handler = std::move(handler)});
}

void OptionParser::text(llvm::StringRef name, llvm::StringRef placeholder, llvm::StringRef help,
                        std::string &target) {
  value(name, placeholder, help, [&target](llvm::StringRef text) -> llvm::Error {
    target = text;
    return text.empty() ? support::failure("the value is empty") : llvm::Error::success();
  });
}

void OptionParser::list(llvm::StringRef name, llvm::StringRef placeholder, llvm::StringRef help,
                        std::vector<std::string> &target) {
  value(name, placeholder, help, [&target](llvm::StringRef text) {
    target.push_back(text.str());
    return llvm::Error::success();
  });
}

void OptionParser::number(llvm::StringRef name, llvm::StringRef help, unsigned &target,
                          unsigned most) {
  value(name, "N", help, [&target, most](llvm::StringRef text) -> llvm::Error {
    if (text.getAsInteger(10, target) || target > most)
      return support::failure("'" + text + "' is not a number from 0 to " + llvm::Twine(most));
    return llvm::Error::success();
  });
}

llvm::Expected<Operands> OptionParser::parse(llvm::ArrayRef<std::string> arguments) const {
  Operands operands;
  while (!arguments.empty()) {
    const llvm::StringRef word = arguments.front();
    if (word == "--") {
      operands.afterDashes = arguments.drop_front().vec();
      break;
    }
    if (word == "--help" || word == "-help" || word == "-h") {
      operands.wantsHelp = true;
      break;
    }
    if (!word.starts_with("-") || word == "-")
      operands.words.push_back(arguments.consume_front());
    else if (llvm::Error error = readOption(arguments))
      return error;
  }
  return operands;
}

llvm::Error OptionParser::readOption(llvm::ArrayRef<std::string> &rest) const {
  const llvm::StringRef word = rest.consume_front();
  auto [name, value] = word.drop_front(word.starts_with("--") ? 2 : 1).split('=');
  bool hasValue = word.contains('=');
  if (name.size() > 1 && llvm::isDigit(name[1]) && !hasValue) { // As in -j8.
    value = name.drop_front();
    name = name.take_front();
    hasValue = true;
  }
  const Option *option = find(name);
  if (option == nullptr)
    return unknown(word.split('=').first);

  if (!hasValue && option->placeholder.empty())
    value = "true";
  else if (!hasValue && (rest.empty() || rest.front() == "--"))
    return support::failure(option->spelling() + " needs a value");
  else if (!hasValue)
    value = rest.consume_front();
  if (llvm::Error error = option->handler(value))
    return support::failure(option->spelling() + ": " + llvm::toString(std::move(error)));
  return llvm::Error::success();
}

const OptionParser::Option *OptionParser::find(llvm::StringRef name) const {
  const auto found = std::ranges::find(options_, name.str(), &Option::name);
  return found != options_.end() ? &*found : nullptr;
}

llvm::Error OptionParser::unknown(llvm::StringRef word) const {
  std::vector<std::string> known = {"--help"};
  for (const Option &option : options_)
    known.push_back(option.spelling());
  const bool isCompilerFlag = word.starts_with("-I") || word.starts_with("-D") || word == "-std";
  const std::string hint = isCompilerFlag
                               ? "; compiler flags go after '--'"
                               : support::didYouMean("--" + word.ltrim('-').str(), known);
  return support::failure("unknown option '" + word + "'" + (hint.empty() ? "; see --help" : hint));
}

void OptionParser::printHelp(llvm::raw_ostream &out) const {
  constexpr unsigned helpColumn = 32;
  out << usage_ << (options_.empty() ? "" : "\nOptions:\n");
  for (const Option &option : options_) {
    std::string left = option.spelling();
    if (!option.placeholder.empty())
      left += (option.name.size() == 1 ? " " : "=") + option.placeholder;
    out << "  " << llvm::left_justify(left, helpColumn - 2) << ' ' << option.help << '\n';
  }
}

} // namespace cutidy::tool
