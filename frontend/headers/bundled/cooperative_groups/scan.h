// Its declarations are in another of these headers.
#include "reduce.h"
