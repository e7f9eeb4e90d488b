// Values of any type that an operator takes, and calls of operators by name.
#pragma once

#include "tensor.h"

namespace torch {
class CustomClassHolder : public c10::intrusive_ptr_target {};
} // namespace torch

namespace c10 {
struct IValue;
namespace ivalue {
struct Tuple : intrusive_ptr_target {
  template <class... Elements>
  static intrusive_ptr<Tuple> create(Elements &&...elements);
  static intrusive_ptr<Tuple> create(std::initializer_list<IValue> elements);
  const std::vector<IValue> &elements() const &;
  size_t size() const;
};
} // namespace ivalue

struct IValue {
  IValue();
  template <class T>
  IValue(T value);
  ~IValue();
  CUTIDY_CONST_METHODS(bool, (), isNone, isTensor, isInt, isDouble, isBool, isString, isList,
                       isTuple, isTensorList, isIntList, isScalar, toBool)
  const at::Tensor &toTensor() const &;
  int64_t toInt() const;
  SymInt toSymInt() const &;
  double toDouble() const;
  Scalar toScalar() const;
  ScalarType toScalarType() const;
  Device toDevice() const;
  std::string tagKind() const;
  const std::string &toStringRef() const;
  List<int64_t> toIntList() const &;
  List<double> toDoubleList() const &;
  List<bool> toBoolList() const &;
  List<at::Tensor> toTensorList() const &;
  List<IValue> toList() const &;
  std::vector<int64_t> toIntVector() const;
  std::vector<SymInt> toSymIntVector() const;
  std::vector<double> toDoubleVector() const;
  std::vector<at::Tensor> toTensorVector() const;
  intrusive_ptr<ivalue::Tuple> toTuple() const &;
  Dict<IValue, IValue> toGenericDict() const &;
  template <class T>
  T to() const &;
  template <class T>
  std::optional<T> toOptional() const;
  template <class T>
  intrusive_ptr<T> toCustomClass() const &;
};

template <class Signature>
class TypedOperatorHandle;
template <class Result, class... Parameters>
class TypedOperatorHandle<Result(Parameters...)> {
public:
  Result call(Parameters... arguments) const;
  Result redispatch(DispatchKeySet keys, Parameters... arguments) const;
};
class OperatorHandle {
public:
  template <class Signature>
  TypedOperatorHandle<Signature> typed() const;
  void callBoxed(std::vector<IValue> *stack) const;
};
class Dispatcher {
public:
  static Dispatcher &singleton();
  OperatorHandle findSchemaOrThrow(const char *name, const char *overload);
};
} // namespace c10

namespace at::autocast {
Tensor cached_cast(ScalarType to, const Tensor &tensor, DeviceType device = DeviceType::CUDA);
bool is_autocast_enabled(DeviceType device);
ScalarType get_autocast_dtype(DeviceType device);
} // namespace at::autocast
