// Stands in for a part of Python's C API that the real pybind11 includes.
#include <Python.h>
