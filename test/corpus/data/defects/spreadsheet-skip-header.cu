// Fills a table below its header rows through a by-value view whose sub-view moves the pointer but keeps the row count.
#include <cstdio>

template <class T>
struct TableView {
  T* data;
  int rows, cols;
  __host__ __device__ T& operator()(int r, int c) const { return data[r * cols + c]; }  // expect: cuda-kernel-overflow
  TableView dropRows(int k) const {
#ifdef FIXED
    return {data + k * cols, rows - k, cols};
#else
    return {data + k * cols, rows, cols};  // expect: cuda-kernel-overflow
#endif
  }
};

__global__ void fillBody(TableView<double> t, double value) {
  const int c = blockIdx.x * blockDim.x + threadIdx.x;
  const int r = blockIdx.y * blockDim.y + threadIdx.y;
  if (r < t.rows && c < t.cols) t(r, c) = value;  // expect: cuda-kernel-overflow
}

int main() {
  const int rows = 500, cols = 48, header = 3;
  double* cells;
  if (cudaMallocManaged(&cells, rows * cols * sizeof(double))) return 2;
  for (int i = 0; i < rows * cols; ++i) cells[i] = -1;
  const TableView<double> sheet{cells, rows, cols};
  const auto body = sheet.dropRows(header);  // expect: cuda-kernel-overflow
  fillBody<<<dim3((body.cols + 15) / 16, (body.rows + 15) / 16), dim3(16, 16)>>>(body, 7);  // expect: cuda-kernel-overflow
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int i = 0; i < rows * cols; ++i) bad += cells[i] != (i < header * cols ? -1 : 7);
  cudaFree(cells);
  printf("%d bad cells\n", bad);
  return bad != 0;
}
