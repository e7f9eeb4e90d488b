// Gets a signal from a table of backend functions and reports its peak; the report is given the device copy.
#include "backend.h"
int main() {
  const backend *be = gpu_backend();
  float local[50], *signal = be->make(50);
  be->fetch(local, signal, 50);
#ifdef FIXED
  float peak = report_peak(local, 50);
#else
  float peak = report_peak(signal, 50); // expect: cuda-host-deref
#endif
  be->drop(signal);
  return peak != 49;
}
