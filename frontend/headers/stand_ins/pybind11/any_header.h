// Stands in for pybind11's headers.
#pragma once

// Where the real ones are installed, this finds one that defines the macro. Otherwise it finds the
// present file again.
#include <pybind11/pybind11.h>

#ifndef PYBIND11_VERSION_MAJOR
#include <cutidy_pybind11/bindings.h>
#endif
