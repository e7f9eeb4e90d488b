// Wrappers for NPP's reductions. They check the buffers and the scratch size, and verify the
// results.

#include "runtime/hooks/library.h"

namespace cutidy::runtime {
namespace {

using reduction::operandOf;
using std::int16_t;
using std::int32_t;
using std::int64_t;
using std::uint16_t;
using std::uint32_t;
using std::uint8_t;

/// Older NPP releases are not checked: their lengths were `int`, not `size_t`.
constexpr int oldestRelease = 13;

// Laid out as NppStreamContext and NppiSize, so that the build needs no NPP.
struct Context {
  std::array<std::uint64_t, 6> words;
};

struct Size {
  int width;
  int height;
};

template <class T>
Array signal(const T *data, size_t length) {
  return {operandOf(data), length};
}

template <class T>
Array image(const T *data, int step, Size size) {
  const auto count = [](int number) { return static_cast<size_t>(std::max(number, 0)); };
  return {operandOf(data), count(size.width), count(size.height), count(step)};
}

Buffer bufferOf(const Array &array, bool writes) {
  return {.address = addressOf(array.first.data),
          .width = array.columns * array.first.size,
          .rows = array.rows,
          .pitch = array.rows > 1 ? std::optional(array.pitch) : std::nullopt,
          .side = contracts::Side::Device,
          .reads = !writes,
          .writes = writes};
}

/// Checks a reduction and forwards it to the real NPP. `shape` is the first argument of the scratch
/// size query `queryName`: a signal's length, or an image's region of interest.
template <class Shape, class... Arguments>
int reduce(const LibraryFunction &function, const char *queryName, const Reduction &reduction,
           Shape shape, uint8_t *scratch, Context context, Arguments... arguments) {
  const auto perform = [&] {
    return function.as<int(Arguments..., Context)>()(arguments..., context);
  };
  Runtime *runtime = function.observer(oldestRelease);
  if (runtime == nullptr)
    return perform();
  Call call(function.api(), nullptr);
  call.add(bufferOf(reduction.input, false));
  if (reduction.operation == Operation::Dot)
    call.add(bufferOf(reduction.secondInput, false));
  call.add(bufferOf({reduction.result, 1}, true));
  checkLibraryCall(*runtime, call);

  size_t needed = 0;
  auto *query = function.sibling<int(Shape, size_t *, Context)>(queryName);
  if (query != nullptr && reduction.input.count() != 0 && query(shape, &needed, context) == 0)
    withChecker(*runtime, [&](Checker &checker) {
      checker.buffers.checkScratch(call, addressOf(scratch), needed, queryName);
    });
  return performLibraryCall(*runtime, call, reduction, perform);
}

} // namespace

// Macro arguments here are types and parameter lists, and the names are NPP's.
// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming)

#define UNPACK(...) __VA_ARGS__

#define WRAP(library, name, query, parameters, arguments, shape, ...)                              \
  CUTIDY_EXPORT int name(UNPACK parameters, Context context) {                                     \
    static const LibraryFunction function(library, #name);                                         \
    return reduce(function, #query, {__VA_ARGS__}, shape, scratch, context, UNPACK arguments);     \
  }

/// The first of `outputs` must be named `result`. It is the only one that is verified.
#define SIGNAL_WITH(Name, suffix, T, operation, outputs, names)                                    \
  WRAP("libnpps.so.", npps##Name##_##suffix##_Ctx, npps##Name##GetBufferSize_##suffix##_Ctx,       \
       (const T *data, size_t length, UNPACK outputs, uint8_t *scratch),                           \
       (data, length, UNPACK names, scratch), length, Operation::operation, signal(data, length),  \
       {}, operandOf(result))

#define SIGNAL(Name, suffix, T) SIGNAL_WITH(Name, suffix, T, Name, (T * result), (result))

#define SIGNAL_RANGE(suffix, T)                                                                    \
  SIGNAL_WITH(MinMax, suffix, T, Min, (T * result, T * max), (result, max))                        \
  SIGNAL_WITH(MinMaxIndx, suffix, T, Min, (T * result, int *minAt, T *max, int *maxAt),            \
              (result, minAt, max, maxAt))

#define SIGNAL_EXTREMES(suffix, T)                                                                 \
  SIGNAL(Min, suffix, T)                                                                           \
  SIGNAL(Max, suffix, T)                                                                           \
  SIGNAL_WITH(MinIndx, suffix, T, Min, (T * result, int *at), (result, at))                        \
  SIGNAL_WITH(MaxIndx, suffix, T, Max, (T * result, int *at), (result, at))                        \
  SIGNAL_RANGE(suffix, T)

#define SIGNAL_DOT(suffix, T, R)                                                                   \
  WRAP("libnpps.so.", nppsDotProd_##suffix##_Ctx, nppsDotProdGetBufferSize_##suffix##_Ctx,         \
       (const T *left, const T *right, size_t length, R *result, uint8_t *scratch),                \
       (left, right, length, result, scratch), length, Operation::Dot, signal(left, length),       \
       signal(right, length), operandOf(result))

#define SIGNAL_FLOATING(suffix, T)                                                                 \
  SIGNAL(Sum, suffix, T)                                                                           \
  SIGNAL(Mean, suffix, T)                                                                          \
  SIGNAL_WITH(MeanStdDev, suffix, T, Mean, (T * result, T * deviation), (result, deviation))       \
  SIGNAL_EXTREMES(suffix, T)                                                                       \
  SIGNAL_DOT(suffix, T, T)

#define IMAGE_WITH(name, Query, suffix, T, operation, rest, names)                                 \
  WRAP("libnppist.so.", nppi##name##_##suffix##_C1R_Ctx,                                           \
       nppi##Query##GetBufferHostSize_##suffix##_C1R_Ctx,                                          \
       (const T *data, int step, Size size, UNPACK rest), (data, step, size, UNPACK names), size,  \
       Operation::operation, image(data, step, size), {}, operandOf(result))

#define IMAGE(Name, suffix, T, R)                                                                  \
  IMAGE_WITH(Name, Name, suffix, T, Name, (uint8_t *scratch, R *result), (scratch, result))

#define IMAGE_DEVIATION(suffix, T)                                                                 \
  IMAGE_WITH(Mean_StdDev, MeanStdDev, suffix, T, Mean,                                             \
             (uint8_t *scratch, double *result, double *deviation), (scratch, result, deviation))

#define IMAGE_ALL(suffix, T)                                                                       \
  IMAGE(Sum, suffix, T, double)                                                                    \
  IMAGE(Mean, suffix, T, double)                                                                   \
  IMAGE(Min, suffix, T, T)                                                                         \
  IMAGE(Max, suffix, T, T)                                                                         \
  IMAGE_WITH(MinMax, MinMax, suffix, T, Min, (T * result, T * max, uint8_t *scratch),              \
             (result, max, scratch))                                                               \
  WRAP("libnppist.so.", nppiDotProd_##suffix##64f_C1R_Ctx,                                         \
       nppiDotProdGetBufferHostSize_##suffix##64f_C1R_Ctx,                                         \
       (const T *left, int leftStep, const T *right, int rightStep, Size size, double *result,     \
        uint8_t *scratch),                                                                         \
       (left, leftStep, right, rightStep, size, result, scratch), size, Operation::Dot,            \
       image(left, leftStep, size), image(right, rightStep, size), operandOf(result))

SIGNAL_FLOATING(32f, float)
SIGNAL_FLOATING(64f, double)
SIGNAL_EXTREMES(16s, int16_t)
SIGNAL_EXTREMES(32s, int32_t)
SIGNAL_RANGE(8u, uint8_t)
SIGNAL_RANGE(16u, uint16_t)
SIGNAL_RANGE(32u, uint32_t)
SIGNAL_DOT(32f64f, float, double)
SIGNAL_DOT(16s64s, int16_t, int64_t)

IMAGE_ALL(8u, uint8_t)
IMAGE_ALL(16u, uint16_t)
IMAGE_ALL(16s, int16_t)
IMAGE_ALL(32f, float)
IMAGE(Sum, 8u64s, uint8_t, int64_t)
IMAGE_DEVIATION(8u, uint8_t)
IMAGE_DEVIATION(16u, uint16_t)
IMAGE_DEVIATION(32f, float)

// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)

} // namespace cutidy::runtime
