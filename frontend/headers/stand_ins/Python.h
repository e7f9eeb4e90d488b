// Stands in for the part of Python's C API that makes a module and passes simple values.
#pragma once
#define Py_PYTHON_H
#define PY_MAJOR_VERSION 3
#define PY_MINOR_VERSION 12
#define PY_VERSION_HEX 0x030C00F0

#include "cutidy_linkage.h"

#include <assert.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

CUTIDY_BEGIN_C
typedef ptrdiff_t Py_ssize_t;
typedef struct _typeobject PyTypeObject;
typedef struct _ts PyThreadState;
typedef struct _object {
  Py_ssize_t ob_refcnt;
  PyTypeObject *ob_type;
} PyObject;
#define PyObject_HEAD PyObject ob_base;

typedef PyObject *(*PyCFunction)(PyObject *self, PyObject *arguments);
typedef struct PyMethodDef {
  const char *ml_name;
  PyCFunction ml_meth;
  int ml_flags;
  const char *ml_doc;
} PyMethodDef;
#define METH_VARARGS 1
#define METH_KEYWORDS 2
#define METH_NOARGS 4
#define METH_O 8

typedef struct PyModuleDef_Base {
  PyObject ob_base;
  PyObject *(*m_init)(void);
  Py_ssize_t m_index;
  PyObject *m_copy;
} PyModuleDef_Base;
#define PyModuleDef_HEAD_INIT {{1, NULL}, NULL, 0, NULL}
typedef struct PyModuleDef_Slot {
  int slot;
  void *value;
} PyModuleDef_Slot;
#define Py_mod_create 1
#define Py_mod_exec 2
typedef struct PyModuleDef {
  PyModuleDef_Base m_base;
  const char *m_name, *m_doc;
  Py_ssize_t m_size;
  PyMethodDef *m_methods;
  PyModuleDef_Slot *m_slots;
  int (*m_traverse)(PyObject *, int (*)(PyObject *, void *), void *);
  int (*m_clear)(PyObject *);
  void (*m_free)(void *);
} PyModuleDef;
const char *Py_GetVersion(void);
PyObject *PyModuleDef_Init(PyModuleDef *module);
PyObject *PyModule_Create2(PyModuleDef *module, int version);
#define PyModule_Create(module) PyModule_Create2(module, 1013)
int PyModule_AddObject(PyObject *module, const char *name, PyObject *value);
int PyModule_AddIntConstant(PyObject *module, const char *name, long value);
#ifdef __cplusplus
#define PyMODINIT_FUNC extern "C" PyObject *
#else
#define PyMODINIT_FUNC PyObject *
#endif

extern PyObject _Py_NoneStruct;
#define Py_None (&_Py_NoneStruct)
#define Py_RETURN_NONE return Py_None
#define Py_RETURN_TRUE return PyBool_FromLong(1)
#define Py_RETURN_FALSE return PyBool_FromLong(0)
void Py_IncRef(PyObject *object);
void Py_DecRef(PyObject *object);
#define Py_INCREF(object) Py_IncRef((PyObject *)(object))
#define Py_DECREF(object) Py_DecRef((PyObject *)(object))
#define Py_XINCREF(object) Py_INCREF(object)
#define Py_XDECREF(object) Py_DECREF(object)

int PyArg_ParseTuple(PyObject *arguments, const char *format, ...);
int PyArg_ParseTupleAndKeywords(PyObject *arguments, PyObject *keywords, const char *format,
                                char **names, ...);
PyObject *Py_BuildValue(const char *format, ...);
PyObject *PyBool_FromLong(long value);
PyObject *PyLong_FromLong(long value);
PyObject *PyLong_FromVoidPtr(void *value);
PyObject *PyFloat_FromDouble(double value);
PyObject *PyUnicode_FromString(const char *text);
long PyLong_AsLong(PyObject *object);
void *PyLong_AsVoidPtr(PyObject *object);
double PyFloat_AsDouble(PyObject *object);
PyObject *PyObject_GetAttrString(PyObject *object, const char *name);
PyObject *PyList_New(Py_ssize_t size);
PyObject *PyTuple_New(Py_ssize_t size);
Py_ssize_t PyList_Size(PyObject *list);
Py_ssize_t PyTuple_Size(PyObject *tuple);
PyObject *PyList_GetItem(PyObject *list, Py_ssize_t index);
PyObject *PyTuple_GetItem(PyObject *tuple, Py_ssize_t index);
int PyList_SetItem(PyObject *list, Py_ssize_t index, PyObject *item);
int PyTuple_SetItem(PyObject *tuple, Py_ssize_t index, PyObject *item);
int PyList_Append(PyObject *list, PyObject *item);

extern PyObject *PyExc_RuntimeError, *PyExc_ValueError, *PyExc_TypeError, *PyExc_MemoryError,
    *PyExc_ImportError;
void PyErr_SetString(PyObject *type, const char *message);
PyObject *PyErr_Format(PyObject *type, const char *format, ...);
PyObject *PyErr_Occurred(void);
int PyErr_CheckSignals(void);

PyThreadState *PyEval_SaveThread(void);
void PyEval_RestoreThread(PyThreadState *state);
// clang-format off
#define Py_BEGIN_ALLOW_THREADS { PyThreadState *_save = PyEval_SaveThread();
#define Py_END_ALLOW_THREADS PyEval_RestoreThread(_save); }
// clang-format on
CUTIDY_END_C
