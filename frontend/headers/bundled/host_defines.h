// Its declarations are in another of these headers.
#include "crt/host_defines.h"
