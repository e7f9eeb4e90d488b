// Stands in for a header of the old SDK.
#include "cutil_inline.h"
