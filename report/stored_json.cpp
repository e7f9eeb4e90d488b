#include "report/stored_json.h"

#include "support/errors.h"
#include "support/json.h"
#include "support/source_text.h"

namespace cutidy::report {
namespace {

namespace json = llvm::json;

llvm::Expected<json::Value> parse(llvm::StringRef text) {
  if (text.trim().empty())
    return support::failure("it is empty");
  if (text.contains("\n<<<<<<< "))
    return support::failure("it has the markers of a merge conflict");
  llvm::Expected<json::Value> value = support::parseJson(text);
  if (!value)
    return support::failure("it is not JSON: " + llvm::toString(value.takeError()));
  return value;
}

} // namespace

std::string StoredFormat::write(llvm::function_ref<void(json::OStream &)> members) const {
  std::string text;
  llvm::raw_string_ostream stream(text);
  json::OStream out(stream, 2);
  out.object([&] {
    out.attribute("format", "cutidy-" + noun.str());
    out.attribute("version", version);
    members(out);
  });
  return text + "\n";
}

llvm::Error
StoredFormat::read(llvm::StringRef bytes,
                   llvm::function_ref<bool(const json::Value &, json::Path)> members) const {
  const std::string isNot = "is not a " + noun.str() + " from " + option.str();
  llvm::Expected<json::Value> value = parse(support::decodeSource(bytes).text);
  if (!value)
    return support::failure(isNot + ": " + llvm::toString(value.takeError()));
  const json::Object *object = value->getAsObject();
  if (object == nullptr || object->getString("format") != "cutidy-" + noun.str())
    return support::failure(isNot);
  const std::int64_t found = object->getInteger("version").value_or(0);
  if (found < 1)
    return support::failure("is damaged: it has no format version");
  if (found > version)
    return support::failure("has format version " + llvm::Twine(found) +
                            ", and this cutidy reads up to version " + llvm::Twine(version) +
                            "; use a newer cutidy");
  json::Path::Root root(noun);
  if (!members(*value, root))
    return support::failure("is damaged: " + llvm::toString(root.getError()));
  return llvm::Error::success();
}

} // namespace cutidy::report
