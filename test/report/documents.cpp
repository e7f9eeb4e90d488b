#include "test/report/documents.h"

#include "tool/reporting/entries.h"

#include <catch2/catch_test_macros.hpp>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cutidy::test {

report::Document documentOf(const ScratchFolder &folder,
                            const std::vector<report::Finding> &findings) {
  report::Document document{.release = "1.2.3", .root = folder.path()};
  tool::addFindings(document, findings);
  tool::quoteSources(document);
  return document;
}

report::Document markedDocument(const ScratchFolder &folder, const std::string &name,
                                std::string text) {
  std::vector<report::Finding> findings;
  for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) {
    text.erase(at, 1);
    const llvm::StringRef before = llvm::StringRef(text).take_front(at);
    const unsigned line = before.count('\n') + 1;
    const unsigned column = at - before.rfind('\n');
    findings.push_back({{folder.path(name), line, column}, "cuda-host-deref", "wrong"});
  }
  folder.write(name, text);
  return documentOf(folder, findings);
}

llvm::json::Value valueAt(llvm::StringRef json, llvm::StringRef path) {
  INFO("at '" << path.str() << "' in " << json.take_front(2000).str());
  const auto root = llvm::expectedToOptional(llvm::json::parse(json));
  const llvm::json::Value *value = root ? &*root : nullptr;
  for (llvm::StringRef rest = path; !rest.empty() && value != nullptr;
       rest = rest.split('/').second) {
    const llvm::StringRef step = rest.split('/').first;
    std::size_t index = 0;
    if (const llvm::json::Array *array = value->getAsArray())
      value = !step.getAsInteger(10, index) && index < array->size() ? &(*array)[index] : nullptr;
    else
      value = value->getAsObject() != nullptr ? value->getAsObject()->get(step) : nullptr;
  }
  REQUIRE(value != nullptr);
  return *value;
}

std::string textAt(llvm::StringRef json, llvm::StringRef path) {
  const llvm::json::Value value = valueAt(json, path);
  const std::optional<llvm::StringRef> text = value.getAsString();
  return text ? text->str() : llvm::formatv("{0}", value).str();
}

std::size_t sizeAt(llvm::StringRef json, llvm::StringRef path) {
  const llvm::json::Value value = valueAt(json, path);
  REQUIRE(value.getAsArray() != nullptr);
  return value.getAsArray()->size();
}

} // namespace cutidy::test
