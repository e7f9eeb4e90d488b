// Stands in for the header of extensions: PyTorch's API with pybind11.
#pragma once

#include "any_header.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace py = pybind11;

namespace torch {
template <class F>
F &&wrap_pybind_function(F &&function) {
  return static_cast<F &&>(function);
}
namespace python::detail {
at::ScalarType py_object_to_dtype(py::object object);
at::Device py_object_to_device(py::object object);
} // namespace python::detail
} // namespace torch
