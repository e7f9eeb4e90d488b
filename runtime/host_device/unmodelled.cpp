// Every function of the real library, so that any program loads. The modelled ones override these.

#include "runtime/hooks/host_link.h"

#define EXPORTED(name)                                                                             \
  extern "C" [[gnu::weak]] void name() {                                                           \
    cutidyRefuseCall(#name);                                                                       \
  }

#include "cudart_functions.inc"
