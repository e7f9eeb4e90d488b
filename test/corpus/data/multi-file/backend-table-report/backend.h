#pragma once
#include <stddef.h>
struct backend {
  float *(*make)(size_t n);
  void (*fetch)(float *to, const float *from, size_t n);
  void (*drop)(float *);
};
const backend *gpu_backend(void);
float report_peak(const float *v, size_t n);
