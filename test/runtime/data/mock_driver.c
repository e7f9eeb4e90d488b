/* Stands in for libcuda.so.1 and for CUPTI, to play the machines on which nothing can be checked. */

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static int setting(const char *name) {
  const char *value = getenv(name);
  return value != NULL ? atoi(value) : 0;
}

int cuInit(unsigned flags) {
  const char *tool = getenv("CUDA_INJECTION64_PATH");
  if (setting("MOCK_GPUS") == 0)
    return 100;
  if (tool != NULL)
    ((int (*)(void))dlsym(dlopen(tool, RTLD_NOW), "InitializeInjection"))();
  return 0;
}

int cuDriverGetVersion(int *version) {
  *version = setting("MOCK_VERSION");
  return 0;
}

int cuDeviceGetCount(int *count) {
  *count = setting("MOCK_GPUS");
  return 0;
}

int cuDeviceGetName(char *name, int size, int device) {
  snprintf(name, size, "Mock GPU %d", device);
  return 0;
}

/* CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED */
int cuptiSubscribe(void) { return 39; }
int cuptiEnableCallback(void) { return 1; }
int cuptiGetCallbackName(void) { return 1; }
