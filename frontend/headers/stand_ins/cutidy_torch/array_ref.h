// c10's views of arrays, and its range of integers. These have bodies, which the analysis runs.
#pragma once

#include "errors.h"

#include <array>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <type_traits>
#include <vector>

namespace c10 {
template <class T>
class HeaderOnlyArrayRef {
protected:
  const T *Data;
  size_t Length;

public:
  using iterator = const T *;
  using const_iterator = const T *;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using size_type = size_t;
  using value_type = T;

  constexpr HeaderOnlyArrayRef() : Data(nullptr), Length(0) {}
  constexpr HeaderOnlyArrayRef(const T &one) : Data(&one), Length(1) {}
  constexpr HeaderOnlyArrayRef(const T *first, size_t count) : Data(first), Length(count) {}
  constexpr HeaderOnlyArrayRef(const T *first, const T *last) : Data(first), Length(last - first) {}
  template <class Container, class U = decltype(std::declval<Container>().data()),
            class = std::enable_if_t<std::is_same_v<U, T *> || std::is_same_v<U, const T *>>>
  constexpr HeaderOnlyArrayRef(const Container &all) : Data(all.data()), Length(all.size()) {}
  template <class Allocator>
  constexpr HeaderOnlyArrayRef(const std::vector<T, Allocator> &all)
      : Data(all.data()), Length(all.size()) {}
  template <size_t N>
  constexpr HeaderOnlyArrayRef(const std::array<T, N> &all) : Data(all.data()), Length(N) {}
  template <size_t N>
  constexpr HeaderOnlyArrayRef(const T (&all)[N]) : Data(all), Length(N) {}
  constexpr HeaderOnlyArrayRef(const std::initializer_list<T> &all)
      : Data(all.begin()), Length(all.size()) {}

  constexpr iterator begin() const { return Data; }
  constexpr iterator end() const { return Data + Length; }
  constexpr iterator cbegin() const { return Data; }
  constexpr iterator cend() const { return Data + Length; }
  constexpr reverse_iterator rbegin() const { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const { return reverse_iterator(begin()); }
  constexpr bool empty() const { return Length == 0; }
  constexpr const T *data() const { return Data; }
  constexpr size_t size() const { return Length; }
  constexpr const T &operator[](size_t index) const { return Data[index]; }
  constexpr bool equals(HeaderOnlyArrayRef other) const {
    if (Length != other.Length)
      return false;
    for (size_t index = 0; index < Length; ++index)
      if (!(Data[index] == other.Data[index]))
        return false;
    return true;
  }
  std::vector<T> vec() const { return std::vector<T>(Data, Data + Length); }
};

template <class T>
class ArrayRef : public HeaderOnlyArrayRef<T> {
public:
  using HeaderOnlyArrayRef<T>::HeaderOnlyArrayRef;
  constexpr const T &front() const { return this->Data[0]; }
  constexpr const T &back() const { return this->Data[this->Length - 1]; }
  constexpr const T &at(size_t index) const { return this->Data[index]; }
  constexpr ArrayRef slice(size_t from, size_t count) const { return {this->Data + from, count}; }
  constexpr ArrayRef slice(size_t from) const { return slice(from, this->Length - from); }
};
template <class T>
ArrayRef(const T *, size_t) -> ArrayRef<T>;
template <class T>
ArrayRef(const std::vector<T> &) -> ArrayRef<T>;
template <class T>
ArrayRef(const std::initializer_list<T> &) -> ArrayRef<T>;
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;

template <class T>
std::ostream &operator<<(std::ostream &out, ArrayRef<T> list);
template <class T>
ArrayRef<T> makeArrayRef(const T *data, size_t length) {
  return {data, length};
}
template <class T>
ArrayRef<T> makeArrayRef(const std::vector<T> &all) {
  return all;
}
#define CUTIDY_COMPARE(Left, Right)                                                                \
  template <class T>                                                                               \
  bool operator==(Left a, Right b) {                                                               \
    return ArrayRef<T>(a).equals(b);                                                               \
  }                                                                                                \
  template <class T>                                                                               \
  bool operator!=(Left a, Right b) {                                                               \
    return !ArrayRef<T>(a).equals(b);                                                              \
  }
CUTIDY_COMPARE(ArrayRef<T>, ArrayRef<T>)
CUTIDY_COMPARE(const std::vector<T> &, ArrayRef<T>)
CUTIDY_COMPARE(ArrayRef<T>, const std::vector<T> &)
#undef CUTIDY_COMPARE

template <class T>
class OptionalArrayRef {
  std::optional<ArrayRef<T>> wrapped_opt_array_ref;

public:
  OptionalArrayRef() = default;
  OptionalArrayRef(std::nullopt_t);
  OptionalArrayRef(const T &one);
  OptionalArrayRef(const std::initializer_list<T> &all);
  OptionalArrayRef(const std::optional<ArrayRef<T>> &other);
  template <class U = ArrayRef<T>, class = std::enable_if_t<std::is_convertible_v<U, ArrayRef<T>> &&
                                                            !std::is_convertible_v<U, T>>>
  OptionalArrayRef(U &&all);
  explicit operator bool() const;
  bool has_value() const;
  const ArrayRef<T> &value() const &;
  const ArrayRef<T> &operator*() const &;
  const ArrayRef<T> *operator->() const;
};
using OptionalIntArrayRef = OptionalArrayRef<int64_t>;

namespace detail {
template <class I>
struct integer_iterator {
  constexpr explicit integer_iterator(I start) : value(start) {}
  constexpr I operator*() const { return value; }
  constexpr integer_iterator &operator++() {
    ++value;
    return *this;
  }
  // A range whose end is before its start is empty.
  constexpr bool operator!=(const integer_iterator &end) const { return value < end.value; }
  constexpr bool operator==(const integer_iterator &end) const { return !(*this != end); }

protected:
  I value;
};
} // namespace detail

template <class I>
struct integer_range {
  constexpr integer_range(I first, I last) : begin_(first), end_(last) {}
  constexpr detail::integer_iterator<I> begin() const { return begin_; }
  constexpr detail::integer_iterator<I> end() const { return end_; }

private:
  detail::integer_iterator<I> begin_, end_;
};
template <class First, class I>
constexpr integer_range<I> irange(First begin, I end) {
  return {static_cast<I>(begin), end};
}
template <class I>
constexpr integer_range<I> irange(I end) {
  return {I(), end};
}
} // namespace c10
