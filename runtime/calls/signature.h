#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <vector>

/// Describes where a function's arguments lie in the parameter struct that CUPTI passes to its
/// callbacks. The layout is derived from the function's C type.
namespace cutidy::runtime {

struct Type;

struct Field {
  std::string_view name;
  std::size_t offset = 0;
  const Type *type = nullptr;
};

struct Type {
  std::size_t size = 0; ///< 0 for `void` and opaque structs.
  bool isSigned = false;
  const Type *pointee = nullptr;
  std::vector<Field> fields;
};

/// Specialised for the structs whose members contracts name.
template <class T>
std::vector<Field> fieldsOf() {
  return {};
}

template <class T>
const Type *typeOf() {
  static const Type *const type = [] {
    auto *made = new Type{.isSigned = std::is_signed_v<T>, .fields = fieldsOf<T>()};
    if constexpr (std::is_pointer_v<T>) {
      made->size = sizeof(void *);
      made->pointee = typeOf<std::remove_cv_t<std::remove_pointer_t<T>>>();
    } else if constexpr (!std::is_void_v<T> && !std::is_function_v<T>) {
      if constexpr (requires { sizeof(T); })
        made->size = sizeof(T);
    }
    return made;
  }();
  return type;
}

using Signature = std::vector<Field>;

template <class T>
std::size_t place(std::size_t &end) {
  const std::size_t offset = (end + alignof(T) - 1) / alignof(T) * alignof(T);
  end = offset + sizeof(std::array<T, 1>);
  return offset;
}

/// Takes a null pointer of the function's type, so that nothing links against the function.
template <class Result, class... Parameters>
Signature signatureOf(Result (* /*function*/)(Parameters...)) {
  [[maybe_unused]] std::size_t end = 0;
  return {Field{{}, place<Parameters>(end), typeOf<Parameters>()}...};
}

/// Lays arguments out as CUPTI does, for calls that reach us some other way.
template <class... Arguments>
auto pack(const Arguments &...arguments) {
  constexpr std::size_t slot = 8;
  std::array<std::byte, (slot + ... + (sizeof(std::array<Arguments, 1>) + slot))> bytes{};
  [[maybe_unused]] std::size_t end = 0;
  (std::memcpy(bytes.data() + place<Arguments>(end), static_cast<const void *>(&arguments),
               sizeof(std::array<Arguments, 1>)),
   ...);
  return bytes;
}

} // namespace cutidy::runtime
