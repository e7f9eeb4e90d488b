// Stands in for TensorRT's reader of ONNX models.
#pragma once

#include <NvInfer.h>

#include <vector>

namespace nvonnxparser {
enum class ErrorCode { kSUCCESS, kINTERNAL_ERROR };
class IParserError {
public:
  ErrorCode code() const;
  const char *desc() const;
  const char *file() const;
  const char *func() const;
  int line() const;
  int node() const;
};
class IParser {
public:
  virtual ~IParser();
  bool parse(const void *model, size_t bytes, const char *path = nullptr);
  bool parseFromFile(const char *path, int verbosity);
  bool supportsOperator(const char *name) const;
  int getNbErrors() const;
  const IParserError *getError(int index) const;
  void clearErrors();
  void destroy();
};
IParser *createParser(nvinfer1::INetworkDefinition &network, nvinfer1::ILogger &logger);
} // namespace nvonnxparser
