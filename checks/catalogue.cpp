#include "checks/catalogue.h"

#include "checks/registry.h"

#include <algorithm>
#include <array>

namespace cutidy::checks {
namespace {

struct Page {
  std::string_view file;
  std::string_view text;
};

constexpr auto pages = std::to_array<Page>({
#include "pages.inc"
});

Description describe(const Check &check) {
  const std::string_view text = findPage(check.name);
  const llvm::StringRef afterTitle = llvm::StringRef(text).split("\n\n").second;
  return {check.name, afterTitle.split("\n\n").first, text, check.onByDefault};
}

} // namespace

std::string_view findPage(std::string_view name) {
  const auto *page = std::ranges::find(pages, std::string(name) + ".md", &Page::file);
  return page != pages.end() ? page->text : "";
}

const std::vector<Description> &catalogue() {
  static const std::vector<Description> descriptions = [] {
    std::vector<Description> all;
    std::ranges::transform(registry(), std::back_inserter(all), describe);
    std::ranges::sort(all, {}, &Description::name);
    return all;
  }();
  return descriptions;
}

const Description *findCheck(std::string_view name) {
  const auto found = std::ranges::find(catalogue(), name, &Description::name);
  return found == catalogue().end() ? nullptr : &*found;
}

} // namespace cutidy::checks
