// Its declarations are in another of these headers.
#include "cuda_runtime_api.h"
