#pragma once

#include "report/finding.h"
#include "report/sources.h"

#include <llvm/Support/raw_ostream.h>

#include <string>

namespace cutidy::report {

/// "file:line:column", leaving out what is not known.
std::string formatLocation(const Location &location);

/// Writes findings as a compiler would, quoting the source where it can be read.
class TextWriter {
public:
  TextWriter(llvm::raw_ostream &out, bool color, Sources sources = {})
      : out_(out), color_(color), sources_(std::move(sources)) {}

  void write(const Finding &finding);

private:
  void writeHeading(const Location &location, llvm::StringRef label, llvm::StringRef style,
                    llvm::StringRef message);
  void writeExcerpt(const Location &location);
  void writeFix(const Finding &finding);
  void writeStyled(llvm::StringRef style, llvm::StringRef text);

  llvm::raw_ostream &out_;
  bool color_;
  Sources sources_;
};

} // namespace cutidy::report
