// Stands in for a header that programs include beside the reader of ONNX models.
#include <NvOnnxParser.h>
