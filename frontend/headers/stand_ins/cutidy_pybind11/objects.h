// Python's objects, as pybind11 wraps them.
#pragma once

#include "../cutidy_each.h"

#include <Python.h>

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace pybind11 {
using ssize_t = Py_ssize_t;
using size_t = std::size_t;
class object;
namespace detail {
class accessor;
}

class handle {
  PyObject *m_ptr;

public:
  handle();
  handle(PyObject *object);
  PyObject *ptr() const;
  explicit operator bool() const;
  bool is_none() const;
  bool is(const handle &other) const;
  CUTIDY_CONST_METHODS(const handle &, (), inc_ref, dec_ref)
  CUTIDY_CONST_METHODS(const handle *, (), begin, end)
  detail::accessor attr(const char *name) const;
  detail::accessor doc() const;
  template <class Key>
  detail::accessor operator[](Key &&key) const;
  template <class Key>
  bool contains(Key &&key) const;
  template <class... Arguments>
  object operator()(Arguments &&...arguments) const;
  template <class T>
  T cast() const;
};
class object : public handle {
public:
  object();
  object(const object &other);
  object &operator=(const object &other);
  ~object();
  handle release();
};
class detail::accessor : public object {
public:
  template <class T>
  void operator=(T &&value);
};

#define CUTIDY_OBJECT(Name)                                                                        \
  class Name : public object {                                                                     \
  public:                                                                                          \
    Name();                                                                                        \
    Name(const object &other);
#define CUTIDY_VALUE(Name, T)                                                                      \
  CUTIDY_OBJECT(Name)                                                                              \
  Name(T value);                                                                                   \
  operator T() const;                                                                              \
  }
#define CUTIDY_TEXT(Name)                                                                          \
  CUTIDY_OBJECT(Name)                                                                              \
  explicit Name(handle other);                                                                     \
  Name(const char *text);                                                                          \
  Name(const char *text, size_t size);                                                             \
  Name(const std::string &text);                                                                   \
  operator std::string() const;                                                                    \
  }
#define CUTIDY_SEQUENCE(Name)                                                                      \
  CUTIDY_OBJECT(Name)                                                                              \
  explicit Name(size_t size);                                                                      \
  size_t size() const;                                                                             \
  bool empty() const;                                                                              \
  template <class T>                                                                               \
  void append(T &&item);                                                                           \
  }
CUTIDY_VALUE(bool_, bool);
CUTIDY_VALUE(int_, long);
CUTIDY_VALUE(float_, double);
CUTIDY_TEXT(str);
CUTIDY_TEXT(bytes);
CUTIDY_TEXT(bytearray);
CUTIDY_SEQUENCE(list);
CUTIDY_SEQUENCE(tuple);
CUTIDY_SEQUENCE(sequence);
#undef CUTIDY_SEQUENCE
#undef CUTIDY_TEXT
#undef CUTIDY_VALUE
#undef CUTIDY_OBJECT

class none : public object {};
class function : public object {};
class iterable : public object {};
class dict : public object {
public:
  template <class... Items>
  dict(Items &&...items);
  size_t size() const;
  const std::pair<handle, handle> *begin() const;
  const std::pair<handle, handle> *end() const;
};
class args : public tuple {};
class kwargs : public dict {};
class capsule : public object {
public:
  explicit capsule(const void *value, const char *name = nullptr,
                   void (*free)(PyObject *) = nullptr);
  capsule(const void *value, void (*free)(void *));
  template <class T>
  operator T *() const;
  template <class T = void>
  T *get_pointer() const;
};

struct buffer_info {
  void *ptr;
  ssize_t itemsize, size;
  std::string format;
  ssize_t ndim;
  std::vector<ssize_t> shape, strides;
  bool readonly;
};
class buffer : public object {
public:
  buffer_info request(bool writable = false) const;
};
class array : public buffer {
public:
  enum { c_style = 1, f_style = 2, forcecast = 16 };
  CUTIDY_CONST_METHODS(ssize_t, (), size, ndim, itemsize, nbytes)
  CUTIDY_CONST_METHODS(ssize_t, (ssize_t dim), shape, strides)
  CUTIDY_CONST_METHODS(const ssize_t *, (), shape, strides)
  const void *data() const;
  void *mutable_data();
};
template <class T, int Flags = array::forcecast>
class array_t : public array {
  struct Shape {
    template <class Number>
    Shape(std::initializer_list<Number> sizes);
    template <class Number>
    Shape(const std::vector<Number> &sizes);
    Shape(std::initializer_list<ssize_t> sizes);
  };

public:
  array_t();
  array_t(const object &other);
  explicit array_t(ssize_t count, const T *from = nullptr, handle owner = {});
  explicit array_t(Shape shape, const T *from = nullptr, handle owner = {});
  array_t(Shape shape, Shape strides, const T *from = nullptr, handle owner = {});
  template <class... Index>
  const T *data(Index... index) const;
  template <class... Index>
  T *mutable_data(Index... index);
  template <class... Index>
  const T &at(Index... index) const;
  template <class... Index>
  T &mutable_at(Index... index);
};

template <class T>
T cast(const handle &object);
template <class T, std::enable_if_t<!std::is_base_of_v<handle, std::decay_t<T>>, int> = 0>
object cast(T &&value);
template <class T>
bool isinstance(handle object);
template <class T>
T reinterpret_borrow(handle object);
template <class T>
T reinterpret_steal(handle object);
template <class... Items>
tuple make_tuple(Items &&...items);
template <class... Items>
void print(Items &&...items);
size_t len(handle object);
bool hasattr(handle object, const char *name);
object getattr(handle object, const char *name);

class error_already_set : public std::exception {};
#define CUTIDY_ERROR(a, b, Name)                                                                   \
  class Name : public std::runtime_error {                                                         \
    using std::runtime_error::runtime_error;                                                       \
  };
CUTIDY_EACH(CUTIDY_ERROR, , , value_error, type_error, index_error, key_error, cast_error)
#undef CUTIDY_ERROR

class gil_scoped_release {
public:
  gil_scoped_release();
  ~gil_scoped_release();
};
class gil_scoped_acquire {
public:
  gil_scoped_acquire();
  ~gil_scoped_acquire();
};
} // namespace pybind11
