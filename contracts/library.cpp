#include "contracts/library.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace cutidy::contracts {

Model modelOf(std::string_view name) {
  static const std::unordered_map<std::string_view, Model> models = {
      {"std::vector", Model::Vector},
      {"thrust::device_vector", Model::Vector},
      {"thrust::host_vector", Model::Vector},
      {"thrust::detail::vector_base", Model::Vector},
      {"std::deque", Model::Vector},
      {"std::list", Model::Vector},
      {"std::basic_string", Model::String},
      {"std::map", Model::Map},
      {"std::unordered_map", Model::Map},
      {"std::_Deque_iterator", Model::Cursor},
      {"std::_List_iterator", Model::Cursor},
      {"std::_List_const_iterator", Model::Cursor},
      {"std::_Rb_tree_iterator", Model::Cursor},
      {"std::_Rb_tree_const_iterator", Model::Cursor},
      {"std::__detail::_Node_iterator", Model::Cursor},
      {"std::__detail::_Node_const_iterator", Model::Cursor},
      {"std::__detail::_Node_iterator_base", Model::Cursor},
      {"std::unique_ptr", Model::UniquePointer},
      {"std::shared_ptr", Model::SharedPointer},
      {"std::__shared_ptr", Model::SharedPointer},
      {"std::__shared_ptr_access", Model::SharedPointer},
      {"__gnu_cxx::__normal_iterator", Model::Iterator},
      {"thrust::detail::normal_iterator", Model::ThrustIterator},
      {"thrust::device_ptr", Model::DevicePointer},
      {"thrust::pointer", Model::DevicePointer},
      {"thrust::device_reference", Model::DevicePointer},
      {"std::function", Model::StdFunction},
      {"std::min", Model::Minimum},
      {"min", Model::Minimum},
      {"std::max", Model::Maximum},
      {"max", Model::Maximum},
      {"std::swap", Model::Swap},
      {"std::make_shared", Model::MakeShared},
      {"thrust::raw_pointer_cast", Model::PointerCast},
      {"thrust::device_pointer_cast", Model::PointerCast},
      {"std::async", Model::Thread},
      {"std::thread", Model::Thread},
      {"std::jthread", Model::Thread},
      {"at::Tensor", Model::Tensor},
      {"at::TensorBase", Model::Tensor},
      {"torch::stable::Tensor", Model::Tensor},
      {"at::TensorAccessor", Model::Accessor},
      {"at::GenericPackedTensorAccessor", Model::Accessor},
      {"torch::headeronly::detail::TensorAccessor", Model::Accessor},
      {"torch::headeronly::detail::GenericPackedTensorAccessor", Model::Accessor},
      {"cv::Mat", Model::Described},
      {"cv::cuda::GpuMat", Model::Described},
      {"c10::ArrayRef", Model::Followed},
      {"c10::HeaderOnlyArrayRef", Model::Followed},
      {"c10::irange", Model::Followed},
      {"c10::integer_range", Model::Followed},
      {"c10::detail::integer_iterator", Model::Followed},
      {"cooperative_groups::__v1::__static_size_tile_base", Model::Followed},
      {"cooperative_groups::__v1::__static_parent_thread_block_tile_base", Model::Followed},
      {"cooperative_groups::thread_block_tile", Model::Followed}, // As it is bundled.
      {"dim3", Model::Followed},
      {"make_int2", Model::Followed},
      {"make_int3", Model::Followed},
      {"make_int4", Model::Followed},
      {"make_uint2", Model::Followed},
      {"make_uint3", Model::Followed},
      {"make_uint4", Model::Followed},
      {"std::array", Model::Followed},
      {"std::__array_traits", Model::Followed},
      {"std::pair", Model::Followed},
      {"std::initializer_list", Model::Followed},
      {"std::span", Model::Followed},
      {"std::__detail::__extent_storage", Model::Followed},
      {"std::reference_wrapper", Model::Followed},
      {"cuda::std::pair", Model::Followed},
      {"thrust::pair", Model::Followed},
      {"cuda::std::__pair_base", Model::Followed},
      {"std::tuple", Model::Followed},
      {"std::_Tuple_impl", Model::Followed},
      {"std::_Head_base", Model::Followed},
      {"std::optional", Model::Followed},
      {"std::_Optional_base", Model::Followed},
      {"std::_Optional_base_impl", Model::Followed},
      {"std::_Optional_payload", Model::Followed},
      {"std::_Optional_payload_base", Model::Followed},
      {"std::_Optional_payload_base::_Storage", Model::Followed},
      {"std::exchange", Model::Followed},
      {"std::__exchange", Model::Followed},
      {"std::make_pair", Model::Followed},
      {"std::make_unique", Model::Followed},
      {"std::begin", Model::Followed},
      {"std::end", Model::Followed},
      {"std::distance", Model::Followed},
      {"std::__distance", Model::Followed},
      {"std::advance", Model::Followed},
      {"std::__advance", Model::Followed},
      {"std::__iterator_category", Model::Followed},
      {"std::next", Model::Followed},
      {"std::prev", Model::Followed},
      {"std::ssize", Model::Followed},
      {"std::size", Model::Followed},
      {"std::data", Model::Followed},
      {"std::ref", Model::Followed},
      {"std::cref", Model::Followed},
      {"std::to_address", Model::Followed},
      {"std::__to_address", Model::Followed},
      {"std::__pair_get", Model::Followed},
      {"std::make_tuple", Model::Followed},
      {"std::tie", Model::Followed},
      {"std::__get_helper", Model::Followed},
      {"std::_Construct", Model::Followed},
      {"std::construct_at", Model::Followed},
      {"__gnu_cxx::operator==", Model::Followed},
      {"__gnu_cxx::operator!=", Model::Followed},
      {"__gnu_cxx::operator<", Model::Followed},
      {"__gnu_cxx::operator-", Model::Followed},
  };
  const auto found = models.find(name);
  if (found != models.end())
    return found->second;
  return isFrameworkName(name) ? Model::Framework : Model::None;
}

bool isFrameworkName(std::string_view name) {
  constexpr auto scopes = std::to_array<std::string_view>({"at::", "c10::", "torch::", "caffe2::"});
  return std::ranges::any_of(scopes, [&](auto scope) { return name.starts_with(scope); });
}

bool mayUseDefaultStream(std::string_view name) {
  return name.starts_with("nvinfer1::IExecutionContext::execute") ||
         name.ends_with("GpuMat::download") || name.ends_with("GpuMat::copyTo") ||
         (name.starts_with("cv::cuda::") &&
          name.rfind("::") == std::string_view("cv::cuda").size());
}

bool neverReturns(std::string_view name) {
  constexpr auto names =
      std::to_array<std::string_view>({"MPI_Abort", "mexErrMsgTxt", "mexErrMsgIdAndTxt"});
  return std::ranges::count(names, name) != 0;
}

bool registersOperator(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"pybind11::module_::def", "pybind11::class_::def", "torch::Library::def",
       "torch::Library::impl", "c10::RegisterOperators::op"});
  return std::ranges::find(names, name) != names.end();
}

bool choosesCurrentStream(std::string_view name) {
  return isFrameworkName(name) &&
         (name.ends_with("StreamGuard") || name.ends_with("::setCurrentCUDAStream"));
}

Space spaceOfField(std::string_view field) {
  return field.starts_with("cv::cuda::GpuMat#") && field.ends_with(".data") ? Space::Device
                                                                            : Space::Unknown;
}

Intrinsic intrinsicOf(std::string_view name) {
  static const std::unordered_map<std::string_view, Intrinsic> intrinsics = {
      {"min", Intrinsic::Minimum},
      {"umin", Intrinsic::Minimum},
      {"max", Intrinsic::Maximum},
      {"umax", Intrinsic::Maximum},
      {"abs", Intrinsic::Absolute},
      {"__mul24", Intrinsic::Multiply},
      {"__umul24", Intrinsic::Multiply},
      {"__trap", Intrinsic::Trap},
      {"__assert_fail", Intrinsic::Trap},
      {"thread_block::thread_rank", Intrinsic::RankInBlock},
      {"details::cta::thread_rank", Intrinsic::RankInBlock},
      {"thread_block::size", Intrinsic::ThreadsInBlock},
      {"thread_block::num_threads", Intrinsic::ThreadsInBlock},
      {"thread_block_tile::operator", Intrinsic::ForgetParent},
      {"__single_warp_thread_block_tile::meta_group_rank", Intrinsic::RankOfTile},
      {"__single_warp_thread_block_tile::meta_group_size", Intrinsic::TilesInParent},
      {"grid_group::thread_rank", Intrinsic::RankInGrid},
      {"grid_group::size", Intrinsic::ThreadsInGrid},
      {"grid_group::num_threads", Intrinsic::ThreadsInGrid},
  };
  for (const std::string_view scope : {"cuda::", "std::", "cooperative_groups::", "__v1::"})
    if (name.starts_with(scope))
      name.remove_prefix(scope.size());
  const auto found = intrinsics.find(name);
  return found != intrinsics.end() ? found->second : Intrinsic::None;
}

bool suggestsBlockSize(std::string_view name) {
  return name.starts_with("cudaOccupancyMaxPotentialBlockSize") ||
         name.starts_with("cuOccupancyMaxPotentialBlockSize");
}

bool onlyAccesses(std::string_view name) {
  constexpr auto names =
      std::to_array<std::string_view>({"at", "back", "begin", "data", "end", "front", "get",
                                       "operator[]", "operator*", "operator->"});
  return std::ranges::find(names, name) != names.end();
}

std::string_view familyOfHandle(std::string_view pointee) {
  static const std::unordered_map<std::string_view, std::string_view> families = {
      {"cudaArray", "array"}, {"CUstream_st", "stream"}, {"CUevent_st", "event"}};
  const auto found = families.find(pointee);
  return found != families.end() ? found->second : "";
}

bool tellsOfPageableAccess(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"pageableMemoryAccess", "pageableMemoryAccessUsesHostPageTables",
       "cudaDevAttrPageableMemoryAccess", "cudaDevAttrPageableMemoryAccessUsesHostPageTables",
       "CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS",
       "CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES"});
  return std::ranges::find(names, name) != names.end();
}

bool meansNotReady(std::string_view name) {
  return name == "cudaErrorNotReady" || name == "CUDA_ERROR_NOT_READY";
}

bool maySelectDevice(std::string_view name) {
  constexpr auto selectors = std::to_array<std::string_view>(
      {"Guard", "set_device", "setDevice", "SetDevice", "xchangeDevice"});
  if (isFrameworkName(name))
    return std::ranges::any_of(
        selectors, [&](auto part) { return name.find(part) != std::string_view::npos; });
  constexpr auto harmless =
      std::to_array<std::string_view>({"std::", "__", "thrust::", "cub::", "cuda::", "pybind11::"});
  return name.find("::") != std::string_view::npos &&
         std::ranges::none_of(harmless, [&](auto prefix) { return name.starts_with(prefix); });
}

bool isMathematics(std::string_view name) {
  constexpr auto functions = std::to_array<std::string_view>(
      {"cbrt", "div", "exp", "exp2", "fmax", "fmin", "fmod", "hypot", "ldexp", "log", "log10",
       "log2", "pow", "sqrt", "sin", "cos", "tan"});
  constexpr auto bitCounts = std::to_array<std::string_view>(
      {"__builtin_clz", "__builtin_ctz", "__builtin_ffs", "__builtin_popcount", "std::popcount",
       "std::has_single_bit"});
  const std::string_view forDouble = name.ends_with('f') ? name.substr(0, name.size() - 1) : name;
  return std::ranges::count(functions, forDouble) != 0 ||
         std::ranges::any_of(bitCounts, [&](auto prefix) { return name.starts_with(prefix); });
}

bool testsDivisibility(std::string_view name) {
  name.remove_prefix(name.starts_with("std::") ? std::string_view("std::").size() : 0);
  return isMathematics(name) &&
         (name.starts_with("log") || name.starts_with("fmod") || name.starts_with("pow"));
}

bool isCollective(std::string_view name) {
  constexpr auto families = std::to_array<std::string_view>(
      {"__sync", "__barrier_sync", "__shfl", "__ballot", "__all", "__any", "__uni_sync", "__match_",
       "__reduce_", "cooperative_groups::", "cub::Block", "cub::Warp", "cuda::barrier",
       "nvcuda::wmma::"});
  return std::ranges::any_of(families, [&](auto prefix) { return name.starts_with(prefix); });
}

bool followsFromProgram(std::string_view name) {
  constexpr auto readers = std::to_array<std::string_view>(
      {"std::sto", "std::getline", "std::from_chars", "std::operator>>", "std::filesystem::"});
  if (name.starts_with("std::"))
    return std::ranges::none_of(readers, [&](auto prefix) { return name.starts_with(prefix); });
  return name.starts_with("glm::") || isMathematics(name);
}

bool mayWaitForThread(std::string_view name) {
  constexpr auto waits = std::to_array<std::string_view>(
      {"::join", "::wait", "future::get", "::arrive_and_wait", "semaphore::acquire", "pthread_join",
       "pthread_barrier_wait", "pthread_cond_", "sem_wait", "mutex::lock", "mutex_lock",
       "::lock_guard", "_lock::"});
  return std::ranges::any_of(waits,
                             [&](auto part) { return name.find(part) != std::string_view::npos; });
}

} // namespace cutidy::contracts
