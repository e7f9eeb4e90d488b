// Tells whether PyTorch's own headers can be found. If so, a stand-in is read only for a header
// that this release lacks, and must not declare again what the others do.
#pragma once

// Every release has this header, and nothing stands in for its folder.
#if __has_include(<caffe2/serialize/inline_container.h>)
#define CUTIDY_TORCH_IS_INSTALLED
#endif
