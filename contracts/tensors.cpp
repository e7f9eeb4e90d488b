#include "contracts/tensors.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace cutidy::contracts {
namespace {

using Kind = ElementType::Kind;

constexpr auto elementTypes = std::to_array<ElementType>({
    {0, "uint8", Kind::Byte, 1, "unsigned char"},
    {1, "int8", Kind::Byte, 1, "signed char"},
    {2, "int16", Kind::Integer, 2, "short"},
    {3, "int32", Kind::Integer, 4, "int"},
    {4, "int64", Kind::Integer, 8, "long"},
    {5, "float16", Kind::Half, 2, "c10::Half"},
    {6, "float32", Kind::Float, 4, "float"},
    {7, "float64", Kind::Float, 8, "double"},
    {11, "bool", Kind::Byte, 1, "bool"},
    {15, "bfloat16", Kind::BrainFloat, 2, "c10::BFloat16"},
});

} // namespace

std::optional<TensorProperty> tensorPropertyNamed(std::string_view name) {
  using enum TensorProperty;
  static const std::unordered_map<std::string_view, TensorProperty> properties = {
      {"data", Data},       {"device", Device}, {"type", Type},     {"count", Count},
      {"rank", Rank},       {"dense", Dense},   {"pinned", Pinned}, {"self", Self},
      {"defined", Defined}, {"onGpu", OnGpu},   {"sizes", Sizes},   {"elementSize", ElementSize},
      {"strides", Strides}};
  const auto found = properties.find(name);
  return found != properties.end() ? std::optional(found->second) : std::nullopt;
}

TensorOption tensorOptionOf(std::string_view type) {
  static const std::unordered_map<std::string_view, TensorOption> options = {
      {"c10::ScalarType", TensorOption::Type},
      {"c10::DeviceType", TensorOption::DeviceKind},
      {"c10::MemoryFormat", TensorOption::Format},
      {"c10::TensorOptions", TensorOption::Several},
      {"c10::Device", TensorOption::Several},
      {"caffe2::TypeMeta", TensorOption::Several},
      {"at::DeprecatedTypeProperties", TensorOption::Several}};
  const auto found = options.find(type);
  return found != options.end() ? found->second : TensorOption::None;
}

const ElementType *elementTypeWithCode(std::int64_t code) {
  const auto *found = std::ranges::find(elementTypes, code, &ElementType::code);
  return found != elementTypes.end() ? found : nullptr;
}

const ElementType *elementTypeSpelled(std::string_view spelling) {
  static const std::unordered_map<std::string_view, std::string_view> synonyms = {
      {"__half", "c10::Half"}, {"__nv_bfloat16", "c10::BFloat16"}, {"long long", "long"}};
  if (const auto same = synonyms.find(spelling); same != synonyms.end())
    spelling = same->second;
  const auto *found = std::ranges::find(elementTypes, spelling, &ElementType::spelling);
  return found != elementTypes.end() ? found : nullptr;
}

bool pytorch::brings(std::string_view header, std::string_view needed) {
  constexpr auto withStream = std::to_array<std::string_view>(
      {"ATen/cuda/CUDAContext.h", "c10/cuda/CUDAGuard.h", "ATen/cuda/CUDAEvent.h"});
  constexpr auto withGuard = std::to_array<std::string_view>(
      {"ATen/ATen.h", "torch/extension.h", "torch/torch.h", "torch/all.h", "torch/types.h"});
  return header == needed ||
         (needed == streamHeader && std::ranges::count(withStream, header) != 0) ||
         (needed == guardHeader && std::ranges::count(withGuard, header) != 0);
}

bool pytorch::isAtenHeader(std::string_view header) {
  // Code that keeps to the stable interface must not be given ATen's.
  return header.starts_with("ATen/") ||
         (header.starts_with("torch/") && !header.starts_with("torch/csrc/") &&
          !header.starts_with("torch/headeronly/"));
}

} // namespace cutidy::contracts
