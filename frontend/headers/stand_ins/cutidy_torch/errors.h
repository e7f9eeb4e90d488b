// PyTorch's exceptions, and the macros that check a condition, warn or log.
#pragma once

#include "macros.h"

#include <cassert>
#include <cstdint>
#include <exception>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

extern int FLAGS_caffe2_log_level;

namespace c10 {
template <class... Parts>
std::string str(const Parts &...parts);
template <class Container>
std::string Join(const std::string &between, const Container &items);

void ShowLogInfoToStderr();

struct SourceLocation {
  const char *function, *file;
  uint32_t line;
};
class Error : public std::exception {
public:
  Error(SourceLocation where, std::string message);
  const std::string &msg() const;
  const char *what() const noexcept override;
  virtual const char *what_without_backtrace() const noexcept;
};
#define CUTIDY_ERROR(Name)                                                                         \
  class Name : public Error {                                                                      \
    using Error::Error;                                                                            \
  };
CUTIDY_ERROR(IndexError)
CUTIDY_ERROR(ValueError)
CUTIDY_ERROR(TypeError)
CUTIDY_ERROR(NotImplementedError)
CUTIDY_ERROR(OutOfMemoryError)
#undef CUTIDY_ERROR

namespace detail {
[[noreturn]] void torchCheckFail(const char *function, const char *file, uint32_t line,
                                 const std::string &message);
}
} // namespace c10

// These are bare `if` statements because programs leave out the semicolon after them.
#define CUTIDY_TORCH_FAIL(...)                                                                     \
  ::c10::detail::torchCheckFail(__func__, __FILE__, __LINE__, ::c10::str(__VA_ARGS__))
#define TORCH_CHECK(condition, ...)                                                                \
  if (!(condition)) {                                                                              \
    CUTIDY_TORCH_FAIL(__VA_ARGS__);                                                                \
  }
#define TORCH_CHECK_INDEX(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_VALUE(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_TYPE(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_LINALG(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_NOT_IMPLEMENTED(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_ARG(condition, position, ...) TORCH_CHECK(condition, position, __VA_ARGS__)
#define TORCH_CHECK_WITH(Exception, ...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_INTERNAL_ASSERT(...) TORCH_CHECK(__VA_ARGS__)
#define STD_TORCH_CHECK(...) TORCH_CHECK(__VA_ARGS__)
#ifdef NDEBUG
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(...)                                                      \
  while (false)                                                                                    \
  TORCH_CHECK(__VA_ARGS__)
#else
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(...) TORCH_CHECK(__VA_ARGS__)
#endif
#define C10_THROW_ERROR(Exception, message)                                                        \
  throw ::c10::Exception({__func__, __FILE__, __LINE__}, message)
#define TORCH_WARN(...) (void)::c10::str(__VA_ARGS__);
#define TORCH_WARN_ONCE(...) TORCH_WARN(__VA_ARGS__)

#define AT_ASSERT(...)                                                                             \
  do {                                                                                             \
    TORCH_CHECK(__VA_ARGS__)                                                                       \
  } while (false)
#define AT_ASSERTM(...) AT_ASSERT(__VA_ARGS__)
#define CAFFE_ENFORCE(...) AT_ASSERT(__VA_ARGS__)
#define AT_ERROR(...) CUTIDY_TORCH_FAIL(__VA_ARGS__)
#define AT_INDEX_ERROR(...) CUTIDY_TORCH_FAIL(__VA_ARGS__)
#define AT_WARN(...) TORCH_WARN(__VA_ARGS__)
#ifndef AT_CHECK
#define AT_CHECK(...) TORCH_CHECK(__VA_ARGS__)
#endif

// More of a message may follow these, after `<<`.
#define CUTIDY_TORCH_REQUIRE(condition)                                                            \
  if (!(condition))                                                                                \
  CUTIDY_TORCH_FAIL(), ::std::cerr
#define TORCH_CHECK_EQ(a, b) CUTIDY_TORCH_REQUIRE((a) == (b))
#define TORCH_CHECK_NE(a, b) CUTIDY_TORCH_REQUIRE((a) != (b))
#define TORCH_CHECK_LE(a, b) CUTIDY_TORCH_REQUIRE((a) <= (b))
#define TORCH_CHECK_LT(a, b) CUTIDY_TORCH_REQUIRE((a) < (b))
#define TORCH_CHECK_GE(a, b) CUTIDY_TORCH_REQUIRE((a) >= (b))
#define TORCH_CHECK_GT(a, b) CUTIDY_TORCH_REQUIRE((a) > (b))
#ifndef CHECK
#define CHECK(condition) CUTIDY_TORCH_REQUIRE(condition)
#endif
#ifndef DCHECK
#define DCHECK(condition) CUTIDY_TORCH_REQUIRE(condition)
#endif
#ifndef CHECK_EQ
#define CHECK_EQ(a, b) TORCH_CHECK_EQ(a, b)
#define CHECK_NE(a, b) TORCH_CHECK_NE(a, b)
#define CHECK_LE(a, b) TORCH_CHECK_LE(a, b)
#define CHECK_LT(a, b) TORCH_CHECK_LT(a, b)
#define CHECK_GE(a, b) TORCH_CHECK_GE(a, b)
#define CHECK_GT(a, b) TORCH_CHECK_GT(a, b)
#endif
#ifndef LOG
#define CUTIDY_LOG_INFO ::std::cerr
#define CUTIDY_LOG_WARNING ::std::cerr
#define CUTIDY_LOG_ERROR ::std::cerr
#define CUTIDY_LOG_FATAL CUTIDY_TORCH_FAIL(), ::std::cerr
#define LOG(severity) CUTIDY_LOG_##severity
#define LOG_IF(severity, condition)                                                                \
  if (condition)                                                                                   \
  CUTIDY_LOG_##severity
#define VLOG(level) ::std::cerr
#define VLOG_IF(level, condition) LOG_IF(INFO, condition)
#endif
