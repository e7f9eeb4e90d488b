// Stands in for NPP where it is not installed.
#include "nppdefs.h"
