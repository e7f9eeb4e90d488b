// Stands in for the matrix operations of a warp.
#pragma once

#include "cuda_bf16.h"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
} // namespace precision
enum layout_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
  // The true number depends on the shape, and only kernels see it.
  enum { num_elements = 8 };
  float x[num_elements];
};

template <class Fragment, class T>
__device__ void fill_fragment(Fragment &to, const T &value);
template <class Fragment, class T>
__device__ void load_matrix_sync(Fragment &to, const T *from, unsigned leading,
                                 layout_t layout = mem_row_major);
template <class T, class Fragment>
__device__ void store_matrix_sync(T *to, const Fragment &from, unsigned leading, layout_t layout);
template <class D, class A, class B, class C>
__device__ void mma_sync(D &d, const A &a, const B &b, const C &c, bool saturate = false);
__device__ float __float_to_tf32(float value);

} // namespace wmma
} // namespace nvcuda
