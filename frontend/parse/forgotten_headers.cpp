#include "frontend/parse/forgotten_headers.h"

#include "contracts/table.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Tooling/Inclusions/StandardLibrary.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <set>

namespace cutidy::frontend {
namespace {

namespace diag = clang::diag;
namespace stdlib = clang::tooling::stdlib;

/// The first name that the message quotes, without template arguments.
llvm::StringRef subjectOf(const ErrorLog::Error &error) {
  return llvm::StringRef(error.message).split('\'').second.take_until([](char character) {
    return character == '\'' || character == '<';
  });
}

bool isUnknownName(const ErrorLog::Error &error) {
  return llvm::is_contained<unsigned>({diag::err_undeclared_var_use, diag::err_unknown_typename},
                                      error.id);
}

std::string standardHeader(llvm::StringRef scope, llvm::StringRef name, stdlib::Lang language) {
  const auto symbol = stdlib::Symbol::named(scope, name, language);
  const auto header = symbol ? symbol->header() : std::nullopt;
  return header ? header->name().trim("<>").str() : "";
}

/// For names that Clang's tables of the standard libraries do not have.
llvm::StringRef otherHeader(llvm::StringRef name) {
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Cases({"access", "close", "getopt", "getpid", "read", "sleep", "usleep", "write"},
             "unistd.h")
      .Case("gettimeofday", "sys/time.h")
      .Cases({"unary_function", "binary_function"}, "cutidy_older_thrust.h")
      .Cases({"cuCtxCreate_v4", "cuMemAdvise_v2", "cuMemPrefetchAsync_v2"}, "cutidy_older_driver.h")
      .Cases({"CUFFT_INCOMPLETE_PARAMETER_LIST", "CUFFT_LICENSE_ERROR", "CUFFT_PARSE_ERROR"},
             "cutidy_older_cufft.h")
      .Default(name.starts_with("cuda") && contracts::isCudaFunction(name) ? "cuda_runtime.h" : "");
}

std::string headerFor(const ErrorLog::Error &error) {
  llvm::StringRef name = subjectOf(error);
  const llvm::StringRef message = error.message;
  if (const llvm::StringRef header = otherHeader(name); !header.empty())
    return header.str();
  if (message.contains("in namespace 'thrust'"))
    return name == "identity" ? "cutidy_older_thrust.h" : "thrust/" + name.str() + ".h";
  if (error.id == diag::err_template_instantiate_undefined && name.consume_front("std::")) {
    name.consume_front("basic_");
    return standardHeader("std::", name, stdlib::Lang::CXX);
  }
  // An unqualified name counts as the standard library's only if it is a template. `size`, `data`
  // and `count` are likelier to be variables whose declarations did not parse.
  if (message.contains("in namespace 'std'") || error.id == diag::err_no_template)
    return standardHeader("std::", name, stdlib::Lang::CXX);
  return isUnknownName(error) ? standardHeader("", name, stdlib::Lang::C) : "";
}

bool looksLikeMacro(llvm::StringRef word) {
  return word.size() > 1 && llvm::isUpper(word.front()) && llvm::none_of(word, llvm::isLower);
}

} // namespace

std::vector<std::string> forgottenHeaders(llvm::ArrayRef<ErrorLog::Error> errors) {
  std::set<std::string> headers;
  for (const ErrorLog::Error &error : errors)
    headers.insert(headerFor(error));
  // These C headers define macros such as `I` and `noreturn`, which would break other code.
  for (const char *header : {"", "complex.h", "iso646.h", "stdnoreturn.h", "tgmath.h"})
    headers.erase(header);
  return {headers.begin(), headers.end()};
}

std::vector<std::string> undefinedMacros(llvm::ArrayRef<ErrorLog::Error> errors) {
  constexpr std::size_t mostNames = 8;
  llvm::SmallSetVector<llvm::StringRef, mostNames> names;
  for (const ErrorLog::Error &error : errors) {
    llvm::SmallVector<llvm::StringRef> words;
    if (isUnknownName(error))
      words = {subjectOf(error)};
    else if (error.id == diag::err_pp_hash_error)
      llvm::SplitString(error.message, words, " \t\"'`.,:;!=()");
    for (const llvm::StringRef word : words)
      if (looksLikeMacro(word) && names.size() < mostNames)
        names.insert(word);
  }
  return {names.begin(), names.end()};
}

} // namespace cutidy::frontend
