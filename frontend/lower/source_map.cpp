#include "frontend/lower/source_map.h"

#include "frontend/lower/forms.h"
#include "frontend/lower/macro_ranges.h"
#include "frontend/text/branches.h"
#include "frontend/text/tokenizer.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace cutidy::frontend {

using namespace clang;

namespace {

/// Whether code that was not parsed has a name in parentheses, as `run(p)` does and
/// `fail("no GPU")` does not.
bool hasNameInParentheses(llvm::StringRef code) {
  int depth = 0;
  Tokenizer tokenizer(code);
  while (const Token token = tokenizer.next()) {
    if (token.kind == Token::Kind::Word && depth > 0)
      return true;
    depth += static_cast<int>(token.is('(')) - static_cast<int>(token.is(')'));
  }
  return false;
}

/// Finds `values` from a use of the hidden iterator of `for (int v : values)`, which Clang places
/// at the colon.
const Expr *rangeBehind(const Stmt *use) {
  if (const auto *reference = dyn_cast<DeclRefExpr>(use)) {
    const auto *hidden = dyn_cast<VarDecl>(reference->getDecl());
    if (hidden == nullptr || !hidden->isImplicit() || !hidden->hasInit())
      return nullptr;
    return hidden->getName().starts_with("__range") ? hidden->getInit()
                                                    : rangeBehind(hidden->getInit());
  }
  for (const Stmt *child : use->children())
    if (const Expr *range = child != nullptr ? rangeBehind(child) : nullptr)
      return range;
  return nullptr;
}

/// The text of a range. An end that is inside a macro stands for that macro's whole use.
llvm::StringRef expandedText(SourceRange range, const ASTContext &context) {
  const SourceManager &sources = context.getSourceManager();
  return Lexer::getSourceText(sources.getExpansionRange(range), sources, context.getLangOpts());
}

} // namespace

SourceMap::SourceMap(const ASTContext &context, llvm::ArrayRef<SourceLocation> errors)
    : context_(context), sources_(context.getSourceManager()), macroPaths_(sources_) {
  for (const SourceLocation error : errors)
    errors_.push_back({sources_.getExpansionLoc(error), error});
  std::ranges::sort(errors_, {}, &Error::written);
}

void SourceMap::addError(SourceLocation location) {
  const SourceLocation written = sources_.getExpansionLoc(location);
  errors_.insert(std::ranges::lower_bound(errors_, written, {}, &Error::written),
                 {written, location});
}

ir::Name SourceMap::fileName(FileID file) {
  const auto [entry, isNew] = fileNames_.try_emplace(file);
  if (const OptionalFileEntryRef reference = sources_.getFileEntryRefForID(file);
      isNew && reference) {
    const llvm::StringRef real = reference->getFileEntry().tryGetRealPathName();
    llvm::SmallString<256> path(real.empty() ? reference->getName() : real);
    if (llvm::SmallString<256> resolved; !llvm::sys::fs::real_path(path, resolved))
      path = resolved;
    entry->second = ir::Name(path);
  }
  return entry->second;
}

bool SourceMap::isWrittenInFile(SourceLocation location) const {
  while (location.isMacroID() && sources_.isMacroArgExpansion(location))
    location = sources_.getImmediateSpellingLoc(location);
  return location.isValid() && location.isFileID();
}

CharSourceRange SourceMap::writtenRange(SourceRange range) const {
  if (!isWrittenInFile(range.getBegin()) || !isWrittenInFile(range.getEnd()))
    return {};
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(range), sources_,
                                  context_.getLangOpts());
}

ir::Span SourceMap::span(SourceRange range) {
  if (range.getBegin().isInvalid())
    return {};
  const auto [file, offset] = sources_.getDecomposedLoc(sources_.getFileLoc(range.getBegin()));
  ir::Span result{fileName(file), sources_.getLineNumber(file, offset),
                  sources_.getColumnNumber(file, offset), offset};
  if (const CharSourceRange written = writtenRange(range); written.isValid())
    result.length = sources_.getFileOffset(written.getEnd()) - offset;
  if (range.getBegin().isMacroID())
    result.macroPath =
        macroPaths_.trace(range.getBegin(), result, [this](FileID in) { return fileName(in); });
  return result;
}

ir::Span SourceMap::extent(SourceRange range) {
  if (range.isInvalid())
    return {};
  const SourceRange written = sources_.getExpansionRange(range).getAsRange();
  ir::Span result = span(written.getBegin());
  const auto [file, end] = sources_.getDecomposedLoc(written.getEnd());
  result.length = fileName(file) == result.file && end > result.offset ? end - result.offset : 0;
  return result;
}

ir::Name SourceMap::text(const Expr *expression) const {
  constexpr std::size_t longest = 60;
  constexpr std::size_t deepestPrinted = 4;
  std::string spelled;
  const CharSourceRange range =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(expression->getSourceRange()),
                               sources_, context_.getLangOpts());
  if (isLineNumber(expression, context_)) {
    spelled = "__LINE__"; // The number would make the IR depend on where the function stands.
  } else if (range.isValid()) {
    spelled = Lexer::getSourceText(range, sources_, context_.getLangOpts()).take_front(longest + 1);
  } else {
    // Printing every operand of a long macro body would take quadratic time.
    const Stmt *inner = expression;
    for (std::size_t depth = 0; inner != nullptr && !inner->children().empty(); ++depth) {
      if (depth == deepestPrinted)
        return {};
      inner = *inner->child_begin();
    }
    llvm::raw_string_ostream stream(spelled);
    expression->printPretty(stream, nullptr, context_.getPrintingPolicy());
  }
  if (const Expr *looped = spelled == ":" ? rangeBehind(expression) : nullptr)
    return text(looped);
  const bool quotable = spelled.size() <= longest && spelled.find('\n') == std::string::npos;
  return quotable ? ir::Name(spelled) : ir::Name();
}

bool SourceMap::isLibrary(const Decl *declaration) const {
  const SourceLocation location = sources_.getExpansionLoc(declaration->getLocation());
  return location.isInvalid() || sources_.isInSystemHeader(location);
}

llvm::ArrayRef<SourceMap::Error> SourceMap::errorsWrittenIn(SourceRange range) const {
  if (errors_.empty() || range.isInvalid())
    return {};
  range = sources_.getExpansionRange(range).getAsRange();
  const auto first = std::ranges::lower_bound(errors_, range.getBegin(), {}, &Error::written);
  const auto end = std::ranges::upper_bound(errors_, range.getEnd(), {}, &Error::written);
  return llvm::ArrayRef(errors_).slice(first - errors_.begin(), std::max(first, end) - first);
}

std::optional<SourceLocation> SourceMap::firstError(SourceRange range) const {
  // An error in one statement of a macro's body is not in its others.
  for (const Error &error : errorsWrittenIn(range))
    if (error.exact.isFileID() ||
        sources_.isPointWithin(error.exact, range.getBegin(), range.getEnd()))
      return error.written;
  return std::nullopt;
}

llvm::SmallVector<llvm::StringRef> SourceMap::wordsAtErrors(SourceRange range) const {
  llvm::SmallVector<llvm::StringRef> words;
  for (const Error &error : errorsWrittenIn(range))
    if (clang::Token token;
        !Lexer::getRawToken(error.written, token, sources_, context_.getLangOpts()) &&
        token.is(tok::raw_identifier))
      words.push_back(token.getRawIdentifier());
  return words;
}

bool SourceMap::hasErrorOutside(SourceRange range, llvm::ArrayRef<SourceRange> parts) const {
  llvm::DenseSet<const Error *> inside;
  for (const SourceRange part : parts)
    inside.insert_range(llvm::make_pointer_range(errorsWrittenIn(part)));
  return llvm::any_of(errorsWrittenIn(range),
                      [&](const Error &error) { return !inside.contains(&error); });
}

llvm::StringRef SourceMap::firstWordAfter(SourceLocation location) const {
  const LangOptions &language = context_.getLangOpts();
  std::optional<clang::Token> next = Lexer::findNextToken(location, sources_, language);
  if (next && next->is(tok::semi))
    next = Lexer::findNextToken(next->getLocation(), sources_, language);
  return next && next->is(tok::raw_identifier) ? next->getRawIdentifier() : "";
}

bool SourceMap::isCutShort(const Stmt *statement) const {
  const std::optional<clang::Token> next =
      Lexer::findNextToken(statement->getEndLoc(), sources_, context_.getLangOpts());
  return statement->getEndLoc().isFileID() && next && next->isNot(tok::semi);
}

bool SourceMap::followsMacro(const Stmt *statement) const {
  const std::optional<clang::Token> before = Lexer::findPreviousToken(
      statement->getBeginLoc(), sources_, context_.getLangOpts(), /*IncludeComments=*/false);
  // The last word of a directive, such as `#endif`, has no error.
  return before && before->isOneOf(tok::raw_identifier, tok::r_paren) &&
         hasError({before->getLocation(), statement->getBeginLoc()});
}

bool SourceMap::hasCodeBetween(const Expr *before, const Expr *after) const {
  const LangOptions &language = context_.getLangOpts();
  // An expression inside a macro body has no range in the file, so use its spelling location.
  const auto written = [&](const Expr *part) {
    const auto tokens = CharSourceRange::getTokenRange(part->getSourceRange());
    const CharSourceRange range = Lexer::makeFileCharRange(tokens, sources_, language);
    return range.isValid()
               ? range
               : CharSourceRange::getCharRange(
                     sources_.getSpellingLoc(part->getBeginLoc()),
                     Lexer::getLocForEndOfToken(sources_.getSpellingLoc(part->getEndLoc()), 0,
                                                sources_, language));
  };
  const SourceLocation from = written(before).getEnd();
  clang::Token separator;
  if (from.isInvalid() || Lexer::getRawToken(from, separator, sources_, language, true))
    return true;
  const std::optional<clang::Token> next =
      separator.is(tok::comment) ? Lexer::findNextToken(separator.getLocation(), sources_, language)
                                 : separator;
  const std::optional<clang::Token> following =
      next ? Lexer::findNextToken(next->getLocation(), sources_, language) : std::nullopt;
  return !following || following->getLocation() != written(after).getBegin();
}

llvm::StringRef SourceMap::specifiersOf(const Decl *declaration) const {
  constexpr std::size_t longest = 200;
  const auto textBefore = [&](SourceLocation location) {
    const auto [file, offset] = sources_.getDecomposedSpellingLoc(location);
    const llvm::StringRef all = sources_.getBufferData(file).take_front(offset).take_back(longest);
    return all.substr(all.find_last_of(";{}") + 1);
  };
  // A macro that defines the whole declaration has its specifiers too.
  if (const auto inMacro = MacroRange::of(declaration->getSourceRange(), sources_)) {
    const llvm::StringRef body = textBefore(inMacro->definition().getBegin());
    return body.substr(body.rfind('#') + 1);
  }
  llvm::StringRef text = textBefore(sources_.getExpansionLoc(declaration->getLocation()));
  for (const llvm::StringRef opening : {"#", "//"})
    if (const std::size_t last = text.rfind(opening); last != llvm::StringRef::npos)
      text = text.substr(last).split('\n').second;
  return text.contains("*/") ? text.rsplit("*/").second : text;
}

SourceMap::Placement SourceMap::placementIn(SourceRange range) const {
  static const llvm::Regex pragma(
      R"(^[[:blank:]]*#[[:blank:]]*pragma[[:blank:]]+(acc[[:blank:]]+(parallel|kernels|serial|host_data)|omp[[:blank:]]+(target|parallel)))",
      llvm::Regex::Newline);
  const llvm::StringRef text = expandedText(range, context_);
  llvm::SmallVector<llvm::StringRef, 4> parts;
  if (!text.contains("pragma") || !pragma.match(text, &parts))
    return Placement::Here;
  return parts[3] == "parallel" ? Placement::OnThreads : Placement::OnDevice;
}

bool SourceMap::hasLostDestructor(const CXXRecordDecl &record) const {
  return record.hasDefinition() && !record.hasUserDeclaredDestructor() &&
         hasError(record.getSourceRange()) &&
         expandedText(record.getSourceRange(), context_).contains("~" + record.getNameAsString());
}

bool SourceMap::comparesMissingMacros(SourceRange range) const {
  static const llvm::Regex comparison(
      R"(#[[:blank:]]*(el)?if[[:blank:](]+([A-Z_][A-Z_0-9]*)[[:blank:]]*==[[:blank:]]*([A-Z_][A-Z_0-9]*))");
  if (errors_.empty())
    return false;
  const llvm::StringRef text = expandedText(range, context_);
  llvm::SmallVector<llvm::StringRef, 4> parts;
  return text.contains('#') && comparison.match(text, &parts) &&
         llvm::none_of(llvm::drop_begin(parts, 2), [&](llvm::StringRef macro) {
           return context_.Idents.get(macro).hadMacroDefinition();
         });
}

bool SourceMap::hasHostOnlyBranch(SourceRange range) const {
  static const llvm::Regex otherSide(R"(#[[:blank:]]*(else|ifndef|if[[:blank:](]*!))");
  const llvm::StringRef text = expandedText(range, context_);
  return text.contains("__CUDA_ARCH__") && otherSide.match(text);
}

bool SourceMap::hasSkippedWork(SourceRange range, const ir::Body &body) const {
  const llvm::StringRef text = expandedText(range, context_);
  if (!text.contains('#'))
    return false;
  const unsigned start = sources_.getFileOffset(sources_.getExpansionLoc(range.getBegin()));
  return llvm::any_of(findBranches(text), [&](const Branch &branch) {
    const auto isInside = [&](const ir::Instruction &instruction) {
      return instruction.span.offset >= start + branch.body &&
             instruction.span.offset < start + branch.end;
    };
    const llvm::StringRef code = text.slice(branch.body, branch.end);
    return !branch.isCommentedOut && (code.contains("<<<") || hasNameInParentheses(code)) &&
           llvm::none_of(body.code, isInside);
  });
}

llvm::StringSet<> SourceMap::identifiers(SourceRange range) const {
  llvm::StringSet<> names;
  if (const auto inMacro = MacroRange::of(range, sources_); inMacro && !inMacro->usesArgument())
    range = inMacro->definition();
  Tokenizer tokenizer(expandedText(range, context_));
  while (const Token token = tokenizer.next())
    if (token.kind == Token::Kind::Word)
      names.insert(token.text);
  return names;
}

} // namespace cutidy::frontend
