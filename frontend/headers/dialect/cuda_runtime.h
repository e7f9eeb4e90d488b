// The toolkit's header, and what it used to declare.
#pragma clang system_header
#include_next <cuda_runtime.h>

#include <cutidy_removed_api.h>
