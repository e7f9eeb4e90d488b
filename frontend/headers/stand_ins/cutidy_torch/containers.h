// c10's smart pointers and containers, and its older names for the standard library's.
#pragma once

#include "array_ref.h"

#include <memory>
#include <string_view>

namespace c10 {
using std::make_optional;
using std::nullopt;
using std::nullopt_t;
using std::optional;
using std::string_view;

class intrusive_ptr_target {
protected:
  virtual ~intrusive_ptr_target();
};
template <class T>
class intrusive_ptr {
  T *target_;

public:
  intrusive_ptr() noexcept;
  intrusive_ptr(std::nullptr_t) noexcept;
  intrusive_ptr(const intrusive_ptr &other);
  template <class From, class = std::enable_if_t<std::is_convertible_v<From *, T *>>>
  intrusive_ptr(const intrusive_ptr<From> &other);
  intrusive_ptr &operator=(const intrusive_ptr &other) &;
  ~intrusive_ptr();
  T *get() const noexcept;
  T &operator*() const noexcept;
  T *operator->() const noexcept;
  operator bool() const noexcept;
  bool defined() const noexcept;
  void reset() noexcept;
  T *release() noexcept;
  static intrusive_ptr reclaim(T *owned);
};
#define CUTIDY_COMPARE(op)                                                                         \
  template <class T, class U>                                                                      \
  bool operator op(const intrusive_ptr<T> &a, const intrusive_ptr<U> &b);                          \
  template <class T>                                                                               \
  bool operator op(const intrusive_ptr<T> &a, std::nullptr_t);                                     \
  template <class T>                                                                               \
  bool operator op(std::nullptr_t, const intrusive_ptr<T> &b);
CUTIDY_COMPARE(==)
CUTIDY_COMPARE(!=)
#undef CUTIDY_COMPARE
template <class T, class... Arguments>
intrusive_ptr<T> make_intrusive(Arguments &&...arguments) {
  return intrusive_ptr<T>::reclaim(new T(std::forward<Arguments>(arguments)...));
}

template <class T>
class MaybeOwned {
public:
  MaybeOwned();
  ~MaybeOwned();
  static MaybeOwned borrowed(const T &value);
  static MaybeOwned owned(T &&value);
  const T &operator*() const &;
  const T *operator->() const;
};

// The inline capacity makes no difference to what a program means.
template <class T, unsigned N = 4>
class SmallVector : public std::vector<T> {
public:
  using std::vector<T>::vector;
  SmallVector() = default;
  explicit SmallVector(ArrayRef<T> all);
  template <class Iterator>
  void append(Iterator first, Iterator last);
  void append(std::initializer_list<T> more);
};
using DimVector = SmallVector<int64_t, 5>;

template <class T>
class List {
public:
  List();
  List(std::initializer_list<T> all);
  explicit List(ArrayRef<T> all);
  T get(size_t index) const;
  void set(size_t index, const T &value) const;
  T &operator[](size_t index) const;
  T *begin() const;
  T *end() const;
  size_t size() const;
  bool empty() const;
  void reserve(size_t count) const;
  void clear() const;
  void push_back(const T &value) const;
  template <class... Arguments>
  void emplace_back(Arguments &&...arguments) const;
  std::vector<T> vec() const;
};

template <class T>
class IListRef {
public:
  IListRef(const std::initializer_list<T> &all);
  IListRef(const List<T> &all);
  template <class... From, class = std::enable_if_t<std::is_constructible_v<ArrayRef<T>, From...>>>
  IListRef(From &&...from);
  size_t size() const;
  const T *begin() const;
  const T *end() const;
};

template <class Key, class Value>
class Dict {
  struct Entry {
    const Key &key() const;
    Value value() const;
  };

public:
  Dict();
  Value at(const Key &key) const;
  bool contains(const Key &key) const;
  size_t size() const;
  Entry *begin() const;
  Entry *end() const;
  Entry *find(const Key &key) const;
  std::pair<Entry *, bool> insert(Key key, Value value) const;
  std::pair<Entry *, bool> insert_or_assign(Key key, Value value) const;
};

template <class Container>
int64_t multiply_integers(const Container &all);
template <class Iterator>
int64_t multiply_integers(Iterator begin, Iterator end);
template <class Container>
int64_t sum_integers(const Container &all);
int64_t maybe_wrap_dim(int64_t dim, int64_t rank, bool wrap_scalar = true);
} // namespace c10
