// A weak stub for every function of the real libcudart, so that any program loads. The functions
// that the host device models override these; calling any other ends the run as not checked.

#include "runtime/hooks/host_link.h"

#define EXPORTED(name)                                                                             \
  extern "C" [[gnu::weak]] void name() {                                                           \
    cutidyRefuseCall(#name);                                                                       \
  }

#include "cudart_functions.inc"
