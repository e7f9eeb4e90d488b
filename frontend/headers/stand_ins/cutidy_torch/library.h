// How operators and classes are registered with PyTorch.
#pragma once

#include "values.h"

namespace at {
enum class Tag {
  core,
  cudagraph_unsafe,
  data_dependent_output,
  dynamic_output_shape,
  flexible_layout,
  generated,
  inplace_view,
  maybe_aliasing_or_mutating,
  needs_contiguous_strides,
  needs_exact_strides,
  needs_fixed_stride_order,
  nondeterministic_bitwise,
  nondeterministic_seeded,
  pointwise,
  pt2_compliant_tag,
  reduction,
  view_copy
};
}
namespace torch {
class CppFunction {
public:
  static CppFunction makeFallthrough();
  template <auto function>
  static CppFunction makeFromBoxedFunction();
};
template <class F>
CppFunction dispatch(c10::DispatchKey key, F &&function) {
  return {};
}
template <class F>
CppFunction dispatch(c10::DeviceType device, F &&function) {
  return {};
}

struct arg {
  explicit arg(std::string name);
  arg &operator=(const c10::IValue &otherwise);
  static c10::IValue none();
};
namespace detail {
template <class Result, class... Parameters>
struct types {};
} // namespace detail
template <class... Parameters>
detail::types<void, Parameters...> init();
template <class F>
F init(F &&make) {
  return make;
}

// A template that is given a lambda needs a body, since no other file could define it.
template <class Class>
class class_ {
public:
  explicit class_(const std::string &space, const std::string &name, std::string help = "");
  template <class Constructor>
  class_ &def(Constructor constructor, std::string help = "", std::initializer_list<arg> = {}) {
    return *this;
  }
  template <class F, class = std::enable_if_t<!std::is_convertible_v<F, std::string>>>
  class_ &def(std::string name, F method, std::string help = "", std::initializer_list<arg> = {}) {
    return *this;
  }
#define CUTIDY_BINDS(a, b, name)                                                                   \
  template <class... Parts>                                                                        \
  class_ &name(Parts &&...parts) {                                                                 \
    return *this;                                                                                  \
  }
  CUTIDY_EACH(CUTIDY_BINDS, , , def_static, def_property, def_readwrite, def_readonly, def_pickle)
#undef CUTIDY_BINDS
};

enum class _RegisterOrVerify { REGISTER, VERIFY };
class Library {
public:
  enum Kind { DEF, IMPL, FRAGMENT };
  Library(Kind kind, std::string space, std::optional<c10::DispatchKey> key, const char *file,
          uint32_t line);
  Library &def(const char *schema, const std::vector<at::Tag> &tags = {},
               _RegisterOrVerify how = _RegisterOrVerify::REGISTER) &;
  template <class Name, class F>
  Library &def(Name &&name, F &&function, const std::vector<at::Tag> &tags = {}) & {
    return *this;
  }
  template <class Name, class F>
  Library &impl(Name name, F &&function) & {
    return *this;
  }
  template <class Name, class Key, class F>
  Library &impl(Name name, Key &&key, F &&function) & {
    return *this;
  }
  template <class F>
  Library &fallback(F &&function) & {
    return *this;
  }
  template <class Class>
  torch::class_<Class> class_(const std::string &name);
  CUTIDY_FUNCTIONS(Library &, (const char *module, const char *context = ""), set_python_module,
                   impl_abstract_pystub)
};

namespace detail {
class TorchLibraryInit {
public:
  TorchLibraryInit(Library::Kind kind, void (*initialize)(Library &), const char *space,
                   std::optional<c10::DispatchKey> key, const char *file, uint32_t line);
};
} // namespace detail
} // namespace torch

namespace c10 {
class RegisterOperators {
public:
  RegisterOperators();
  template <class F>
  explicit RegisterOperators(const std::string &name, F &&function) {}
  template <class F>
  RegisterOperators &&op(const std::string &name, F &&function) && {
    return std::move(*this);
  }
};
} // namespace c10

#define CUTIDY_LIBRARY(kind, space, key, m, function)                                              \
  static void function(torch::Library &);                                                          \
  static const torch::detail::TorchLibraryInit C10_CONCATENATE(function, _at_start)(               \
      torch::Library::kind, &function, #space, key, __FILE__, __LINE__);                           \
  void function(torch::Library &m)
#define TORCH_LIBRARY(space, m)                                                                    \
  CUTIDY_LIBRARY(DEF, space, std::nullopt, m, TORCH_LIBRARY_init_##space)
#define TORCH_LIBRARY_FRAGMENT(space, m)                                                           \
  CUTIDY_LIBRARY(FRAGMENT, space, std::nullopt, m,                                                 \
                 C10_ANONYMOUS_VARIABLE(TORCH_LIBRARY_FRAGMENT_init_##space##_))
#define TORCH_LIBRARY_IMPL(space, key, m)                                                          \
  CUTIDY_LIBRARY(IMPL, space, c10::DispatchKey::key, m,                                            \
                 C10_ANONYMOUS_VARIABLE(TORCH_LIBRARY_IMPL_init_##space##_##key##_))
#define TORCH_FN(...) (__VA_ARGS__)
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
