// Mistakes that show without a kernel having to run.

#include "scenario.h"

#include <algorithm>
#include <malloc.h>
#include <vector>

__device__ int table[16];
static int staging[8];
volatile int sink;

__global__ void nothing() {}

template <class T>
__global__ void templated(T) {}

SCENARIO(hostRead) {
  int *values = bad ? onDevice(8) : onHeap(8);
  cudaDeviceSynchronize();
  sink = values[3]; // expect: cuda-host-deref
}

SCENARIO(hostWriteInsideMemcpy) {
  int *values = nullptr;
  bad ? cudaMalloc(&values, 4096) : cudaMallocManaged(&values, 4096);
  std::memcpy(values, onHeap(1024), 4096 - sink); // expect: cuda-host-deref
}

SCENARIO(hostReadInsideAlgorithm) {
  int *values = nullptr;
  bad ? cudaMalloc(&values, 64) : cudaMallocHost(&values, 64);
  std::sort(values, values + 16); // expect: cuda-host-deref
}

SCENARIO(hostReadOfSymbol) {
  int *values = staging;
  cudaGetSymbolAddress(reinterpret_cast<void **>(&values), table);
  sink = (bad ? values : staging)[5]; // expect: cuda-host-deref
}

SCENARIO(allocationIntoDeviceStruct) {
  int **holder = bad ? onDevice<int *>(1) : onHeap<int *>(1);
  cudaMalloc(holder, 64); // expect: cuda-host-deref
}

SCENARIO(resultOverwritesPointer) {
  double *source = onDevice<double>(1), *result = onHeap<double>(1), value = 2.5;
  cudaMemcpy(source, &value, sizeof value, up);
  cudaMemcpy(bad ? static_cast<void *>(&result) : result, source, 8, down); // expect: cuda-address-of-pointer
}

SCENARIO(pointerAsPayload) {
  int **slot = onDevice<int *>(1), *row = onDevice(4), *back = onHeap(1);
  cudaMemcpy(slot, &row, sizeof row, up);
  cudaMemcpy(&back, slot, bad ? sizeof(int) : sizeof back, down); // expect: cuda-address-of-pointer
}

SCENARIO(addressOfHostPointer) {
  int *values = onHeap(8);
  cudaMemcpy(onDevice(8), bad ? static_cast<void *>(&values) : values, 32, up); // expect: cuda-address-of-pointer
}

SCENARIO(addressOfPointerToStack) {
  int values[8] = {}, *first = values;
  cudaMemcpy(onDevice(8), bad ? static_cast<void *>(&first) : first, 32, up); // expect: cuda-address-of-pointer
}

SCENARIO(addressOfVector) {
  std::vector<int> values(4);
  cudaMemcpy(onDevice(4), bad ? static_cast<void *>(&values) : values.data(), 16, up); // expect: cuda-address-of-pointer
}

SCENARIO(addressOfDevicePointer) {
  int *values = onDevice(8);
  cudaMemset(bad ? static_cast<void *>(&values) : values, 0, 32); // expect: cuda-address-of-pointer
}

SCENARIO(addressOfMemberOnHeap) {
  struct Image { int *pixels; } *image = onHeap<Image>(1);
  image->pixels = onHeap(8);
  cudaMemcpy(onDevice(8), bad ? static_cast<void *>(&image->pixels) : image->pixels, 32, up); // expect: cuda-address-of-pointer
}

SCENARIO(structThatStartsWithPointer) {
  struct { int *values; long count; } view{onDevice(64), 64};
  cudaMemcpy(onDevice(64), &view, bad ? 64 : sizeof view, up); // expect: cuda-address-of-pointer
}

[[gnu::noinline]] static void uploadOne(int *to, const int &value) {
  cudaMemcpy(to, &value, sizeof value, up); // expect(temporaryInSharedSlot): cuda-address-of-pointer
}

// With optimisation or the stack protector, a temporary lies where `later` will.
SCENARIO(temporaryInSharedSlot) {
  int *target = onDevice(1);
  uploadOne(target, 50);
  int *later;
  uploadOne(target, 60);
  cudaMalloc(&later, 4);
  if (bad)
    uploadOne(target, reinterpret_cast<int &>(later));
}

SCENARIO(deviceOverflow) {
  cudaMemcpy(onDevice(8) + 1, onHeap(8), bad ? 32 : 28, up); // expect: cuda-buffer-overflow
}

SCENARIO(startPastTheEnd) {
  cudaMemset(onDevice(8) + (bad ? 9 : 7), 0, 4); // expect: cuda-buffer-overflow
}

SCENARIO(heapOverflow) {
  cudaMemcpy(onDevice(16), onHeap<char>(33) + 2, bad ? 32 : 31, up); // expect: cuda-buffer-overflow
}

SCENARIO(heapAfterRealloc) {
  void *values = std::realloc(onHeap(64), bad ? 100 : 256);
  cudaMemcpy(onDevice(64), values, 256, up); // expect: cuda-buffer-overflow
}

SCENARIO(usableSize) {
  char *values = onHeap<char>(17);
  cudaMemcpy(onDevice(16), values, bad ? 24 : malloc_usable_size(values), up); // expect: cuda-buffer-overflow
}

static void upload(const int *from, size_t count) {
  cudaMemcpy(onDevice(count), from, count * sizeof(int), up); // expect(stackOverflow): cuda-buffer-overflow
}

SCENARIO(stackOverflow) {
  const int values[6] = {};
  upload(values + 2, bad ? 5 : 4);
}

SCENARIO(staticOverflow) {
  cudaMemcpy(onDevice(16), staging, sizeof staging + (bad ? 4 : 0), up); // expect: cuda-buffer-overflow
}

SCENARIO(symbolOverflow) {
  cudaMemcpyToSymbol(table, onHeap(16), 64, bad ? 4 : 0); // expect: cuda-buffer-overflow
}

SCENARIO(kindContradictsSource) {
  cudaMemcpy(onHeap(4), onDevice(4), 16, bad ? up : down); // expect: cuda-copy-direction
}

SCENARIO(kindContradictsHostMemory) {
  cudaMemcpy(onDevice(4), onHeap(4), 16, bad ? cudaMemcpyDeviceToDevice : cudaMemcpyDefault); // expect: cuda-copy-direction
}

SCENARIO(zeroPitch) {
  cudaMemcpy2D(onDevice(16), 32, onHeap(16), 0, 32, bad ? 2 : 1, up); // expect: cuda-pitch
}

SCENARIO(pitchedUsedAsDense) {
  char *rows = nullptr;
  size_t pitch = 0;
  cudaMallocPitch(&rows, &pitch, 100, 3);
  cudaMemset(rows, 0, (bad ? 100 : pitch) * 3); // expect: cuda-pitch
}

SCENARIO(widthAsPitch) {
  char *rows = nullptr;
  size_t pitch = 0;
  cudaMallocPitch(&rows, &pitch, 100, 3);
  cudaMemcpy2D(rows, bad ? 100 : pitch, onHeap(75), 100, 100, 3, up); // expect: cuda-pitch
}

SCENARIO(notASymbol) {
  cudaMemcpyToSymbol(bad ? static_cast<const void *>(staging) : table, staging, 16); // expect: cuda-symbol-misuse
}

SCENARIO(symbolAsPointer) {
  cudaMemcpy(bad ? table : onDevice(16), staging, 16, up); // expect: cuda-symbol-misuse
}

SCENARIO(memsetValueTooWide) {
  cudaMemset(onDevice(4), 0x3f3f3f3f, 16);
  cudaMemset(onDevice(4), bad ? 1000 : -1, 16); // expect: cuda-memset-value
}

SCENARIO(memsetSwapped) {
  cudaMemset(onDevice(4), bad ? 16 : 0xFF, 0); // expect: cuda-memset-value
}

SCENARIO(memsetOfHeap) {
  int *values = onHeap(4);
  if (!bad)
    cudaMallocHost(&values, 16);
  cudaMemset(values, 0, 16); // expect: cuda-host-pointer-on-device
}

SCENARIO(blockTooLarge) {
  nothing<<<1, dim3(32, bad ? 33 : 32)>>>(); // expect: cuda-launch-config
}

SCENARIO(emptyGrid) {
  templated<<<bad ? 0 : 70000, 1>>>(1.0); // expect: cuda-launch-config
}

SCENARIO(tooMuchSharedMemory) {
  nothing<<<1, 1, bad ? 49153 : 49152>>>(); // expect: cuda-launch-config
}

SCENARIO(copyAfterFree) {
  int *values = onDevice(4), *other = onDevice(4);
  cudaFree(bad ? values : other);
  cudaMemcpy(values, staging, 16, up); // expect: cuda-use-after-free
  cudaMemset(values, 0, 16);
}

SCENARIO(copyAfterReset) {
  int *values = onDevice(4);
  cudaDeviceReset();
  cudaMemcpy(bad ? values : onDevice(4), staging, 16, up); // expect: cuda-use-after-free
}

SCENARIO(freedAfterReset) {
  int *values = nullptr;
  bad ? cudaMalloc(&values, 16) : cudaMallocAsync(&values, 16, 0);
  cudaStreamSynchronize(0);
  cudaDeviceReset();
  cudaSetDevice(0);
  cudaFree(values); // expect: cuda-double-free
}

SCENARIO(freedTwice) {
  int *values = onDevice(4);
  cudaFree(values);
  cudaFree(bad ? values : nullptr); // expect: cuda-double-free
}

SCENARIO(pinnedGivenToCudaFree) {
  int *values = nullptr;
  cudaMallocHost(&values, 16);
  bad ? cudaFree(values) : cudaFreeHost(values); // expect: cuda-mismatched-free
}

SCENARIO(deviceGivenToDelete) {
  int *values = onDevice(4);
  if (bad)
    delete[] values; // expect: cuda-mismatched-free
  else
    cudaFree(values);
}

SCENARIO(heapGivenToCudaFree) {
  cudaFree(bad ? onHeap(4) : onDevice(4)); // expect: cuda-mismatched-free
}

SCENARIO(interiorFree) {
  cudaFree(onDevice(4) + (bad ? 1 : 0)); // expect: cuda-mismatched-free
}

static int *acquire() {
  int *values = nullptr;
  cudaMalloc(&values, 64); // expect(lostInLoop): cuda-leak
  return values;
}

SCENARIO(lostInLoop) {
  std::vector<int *> kept;
  for (int i = 0; i < 12; ++i) {
    int *values = acquire();
    if (!bad)
      kept.push_back(values);
  }
}

[[gnu::noinline]] static int *acquireOnce() {
  int *values = nullptr;
  cudaMalloc(&values, 64); // expect(lostOnce): cuda-leak
  return values;
}

// When this is optimised, nothing holds `first` after its last use.
SCENARIO(lostOnce) {
  int *first = acquireOnce();
  cudaMemset(first, 0, 64);
  if (bad)
    first = nullptr;
  for (int i = 0; i < 8; ++i)
    onDevice(1);
}

SCENARIO(keptOnlyOnTheDevice) {
  int **rows = onDevice<int *>(12);
  for (int i = 0; i < 12; ++i) {
    int *row = nullptr;
    cudaMalloc(&row, 64); // expect: cuda-leak
    if (!bad)
      cudaMemcpy(rows + i, &row, sizeof row, up);
  }
}

SCENARIO(neverWritten) {
  int *values = nullptr;
  cudaMalloc(&values, 16);
  if (!bad)
    cudaMemcpy(values, onDevice(4), 16, cudaMemcpyDeviceToDevice);
  cudaMemcpy(staging, values, 16, down); // expect: cuda-uninitialized-read
}

SCENARIO(freedOnAnotherStream) {
  cudaStream_t working, freeing;
  cudaEvent_t done;
  cudaStreamCreateWithFlags(&working, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&freeing, cudaStreamNonBlocking);
  cudaEventCreate(&done);
  int *values = nullptr;
  cudaMallocAsync(&values, 64, working);
  cudaMemsetAsync(values, 0, 64, working);
  if (!bad) {
    cudaEventRecord(done, working);
    cudaStreamWaitEvent(freeing, done);
  }
  cudaFreeAsync(values, freeing); // expect: cuda-missing-sync
  cudaDeviceSynchronize();
}

SCENARIO(streamsShareBytes) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  int *values = onDevice(16), *copy = onDevice(8);
  cudaMemset(values, 0, 64);
  cudaMemsetAsync(values, 0, bad ? 36 : 32, first);
  cudaMemcpyAsync(copy, values + 8, 32, cudaMemcpyDeviceToDevice, second); // expect: cuda-stream-race
  cudaDeviceSynchronize();
}

SCENARIO(eventAwaitedBeforeItsRecord) {
  cudaStream_t stream;
  cudaEvent_t cleared;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaEventCreate(&cleared);
  int *values = onDevice(8), *copy = onDevice(8);
  cudaMemset(values, 0, 32);
  if (!bad)
    cudaEventRecord(cleared);
  cudaStreamWaitEvent(stream, cleared);
  cudaEventRecord(cleared);
  cudaMemcpyAsync(copy, values, 32, cudaMemcpyDeviceToDevice, stream); // expect: cuda-stream-race
  cudaDeviceSynchronize();
}

SCENARIO(registeredFreedInFlight) {
  int *values = onHeap(1024), *target = onDevice(1024);
  cudaHostRegister(values, 4096, 0);
  cudaMemcpyAsync(target, values, 4096, up);
  if (!bad)
    cudaStreamSynchronize(0);
  std::free(values); // expect: cuda-missing-sync
}

SCENARIO(registeredFreedAfterCopyOnHost) {
  int *values = onHeap(1024), *target = bad ? onDevice(1024) : onHeap(1024);
  cudaHostRegister(values, 4096, 0);
  cudaMemcpyAsync(target, values, 4096, cudaMemcpyDefault);
  std::free(values); // expect: cuda-missing-sync
}

SCENARIO(allocationWithoutAddress) {
  int *values = nullptr;
  cudaMalloc(bad ? reinterpret_cast<void **>(values) : reinterpret_cast<void **>(&values), 16); // expect: cuda-alloc-argument
  cudaMemset(values, 0, 16);
}

SCENARIO(nullDestination) {
  cudaMemcpy(nullptr, staging, bad ? 16 : 0, up); // expect: cuda-unallocated
}

SCENARIO(negativeSize) {
  void *values = nullptr;
  cudaMalloc(&values, bad ? -2000000000 * sizeof(float) : size_t{1} << 50); // expect: cuda-size-overflow
}

SCENARIO(overlappingCopy) {
  int *values = onDevice(16);
  cudaMemcpy(values, values + (bad ? 7 : 8), 32, cudaMemcpyDeviceToDevice); // expect: cuda-aliased-buffers
}

SCENARIO(noSuchDevice) {
  cudaSetDevice(bad ? 99 : 0); // expect: cuda-api-error
}
