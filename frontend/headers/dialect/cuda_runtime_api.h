// The toolkit's header, and what it used to declare.
#pragma clang system_header
#include <cutidy_removed_fields.h>

#include_next <cuda_runtime_api.h>

#include <cutidy_removed_api.h>
