// Stands in for CUDPP where it is not installed.
#include <cudpp.h>
