#include "backend.h"
float report_peak(const float *v, size_t n) {
  float peak = 0;
  for (size_t i = 0; i < n; i++)
    if (v[i] > peak) peak = v[i]; // expect: cuda-host-deref
  return peak;
}
