// Stands in for the compiler that programs call while they run.
#pragma once
#define __NVRTC_H__

#include "cutidy_linkage.h"

#include <stdlib.h>

CUTIDY_BEGIN_C
typedef struct _nvrtcProgram *nvrtcProgram;
typedef enum {
  NVRTC_SUCCESS,
  NVRTC_ERROR_OUT_OF_MEMORY,
  NVRTC_ERROR_PROGRAM_CREATION_FAILURE,
  NVRTC_ERROR_INVALID_INPUT,
  NVRTC_ERROR_INVALID_PROGRAM,
  NVRTC_ERROR_INVALID_OPTION,
  NVRTC_ERROR_COMPILATION,
  NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
  NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
  NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
  NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
  NVRTC_ERROR_INTERNAL_ERROR
} nvrtcResult;

const char *nvrtcGetErrorString(nvrtcResult status);
nvrtcResult nvrtcVersion(int *major, int *minor);
nvrtcResult nvrtcCreateProgram(nvrtcProgram *out, const char *source, const char *name, int count,
                               const char *const *headers, const char *const *headerNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char *const *options);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **out);

#define CUTIDY_OUTPUT(name)                                                                        \
  nvrtcResult nvrtcGet##name##Size(nvrtcProgram program, size_t *bytes);                           \
  nvrtcResult nvrtcGet##name(nvrtcProgram program, char *out);
CUTIDY_OUTPUT(PTX)
CUTIDY_OUTPUT(CUBIN)
CUTIDY_OUTPUT(LTOIR)
CUTIDY_OUTPUT(ProgramLog)
#undef CUTIDY_OUTPUT
CUTIDY_END_C
