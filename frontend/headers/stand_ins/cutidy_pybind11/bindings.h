// How pybind11 gives functions and classes to Python.
#pragma once
#define PYBIND11_VERSION_MAJOR 3
#define PYBIND11_VERSION_MINOR 0

#include "objects.h"

namespace pybind11 {
struct arg {
  explicit arg(const char *name = nullptr);
  template <class T>
  arg operator=(T &&otherwise) const;
  CUTIDY_FUNCTIONS(arg &, (bool flag = true), noconvert, none)
};
inline namespace literals {
arg operator""_a(const char *name, size_t length);
}
enum class return_value_policy : uint8_t {
  automatic,
  automatic_reference,
  take_ownership,
  copy,
  move,
  reference,
  reference_internal
};
struct kw_only {};
struct pos_only {};
struct is_operator {};
struct arithmetic {};
struct dynamic_attr {};
struct buffer_protocol {};
struct mod_gil_not_used {};
struct module_local {
  explicit module_local(bool local = true);
};
template <class... Guards>
struct call_guard {};
template <size_t Nurse, size_t Patient>
struct keep_alive {};

namespace detail {
struct constructor {};
template <class... Parameters>
struct overload_cast_impl {
  template <class R>
  constexpr auto operator()(R (*function)(Parameters...)) const {
    return function;
  }
  template <class R, class Class>
  constexpr auto operator()(R (Class::*method)(Parameters...), std::false_type = {}) const {
    return method;
  }
  template <class R, class Class>
  constexpr auto operator()(R (Class::*method)(Parameters...) const, std::true_type) const {
    return method;
  }
};
} // namespace detail
template <class... Parameters>
constexpr detail::overload_cast_impl<Parameters...> overload_cast = {};
constexpr std::true_type const_ = {};

// A template that is given a lambda needs a body, since no other file could define it.
template <class... Parameters, class... Factories>
detail::constructor init(Factories &&...factories) {
  return {};
}
template <class Get, class Set>
detail::constructor pickle(Get &&get, Set &&set) {
  return {};
}
#define CUTIDY_BINDS(Self, unused, name)                                                           \
  template <class... Parts>                                                                        \
  Self &name(Parts &&...parts) {                                                                   \
    return *this;                                                                                  \
  }

class module_ : public object {
public:
  template <class F, class... Extra>
  module_ &def(const char *name, F &&function, const Extra &...extra) {
    return *this;
  }
  module_ def_submodule(const char *name, const char *help = nullptr);
  void add_object(const char *name, handle object, bool overwrite = false);
  static module_ import(const char *name);
};
using module = module_;

template <class Class, class... Options>
class class_ : public object {
public:
  template <class... Extra>
  class_(handle scope, const char *name, const Extra &...extra) {}
  CUTIDY_EACH(CUTIDY_BINDS, class_, , def, def_static, def_buffer, def_readwrite, def_readonly,
              def_readwrite_static, def_readonly_static, def_property, def_property_readonly,
              def_property_static, def_property_readonly_static)
};
#undef CUTIDY_BINDS
template <class Enumeration>
class enum_ : public class_<Enumeration> {
public:
  using class_<Enumeration>::class_;
  enum_ &value(const char *name, Enumeration value, const char *help = nullptr) { return *this; }
  enum_ &export_values() { return *this; }
};
template <class From, class To>
void implicitly_convertible();
template <class Exception>
object &register_exception(handle scope, const char *name);
} // namespace pybind11

#define CUTIDY_MODULE(name, m)                                                                     \
  static void pybind11_init_##name(::pybind11::module_ &);                                         \
  PyMODINIT_FUNC PyInit_##name() {                                                                 \
    ::pybind11::module_ made;                                                                      \
    pybind11_init_##name(made);                                                                    \
    return made.ptr();                                                                             \
  }                                                                                                \
  void pybind11_init_##name(::pybind11::module_ &m)
// The second step lets the name be a macro.
#define PYBIND11_MODULE(name, m, ...) CUTIDY_MODULE(name, m)
#define PYBIND11_MAKE_OPAQUE(...)
#define PYBIND11_DECLARE_HOLDER_TYPE(...)
#define PYBIND11_EXPORT
