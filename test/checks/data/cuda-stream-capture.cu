#include <thrust/execution_policy.h>
#include <thrust/fill.h>

#include <mutex>
#include <thread>

__global__ void step(int *state) { ++*state; }
void unseen();

struct Recorder {
  cudaStream_t stream, side;
  cudaEvent_t mark;
  cudaGraph_t graph = nullptr;
  explicit Recorder(unsigned flags, cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) {
    cudaStreamCreateWithFlags(&stream, flags);
    cudaStreamCreateWithFlags(&side, flags);
    cudaEventCreate(&mark);
    cudaStreamBeginCapture(stream, mode);
  }
  void launch() {
    cudaGraphExec_t exec;
    cudaGraphInstantiate(&exec, graph);
    cudaGraphLaunch(exec, stream); // expect: cuda-stream-capture
    cudaGraphExecDestroy(exec);
  }
  ~Recorder() {
    cudaGraphDestroy(graph);
    cudaEventDestroy(mark);
    cudaStreamDestroy(side);
    cudaStreamDestroy(stream);
  }
};

void waitsInside() {
  Recorder r(cudaStreamDefault);
  cudaStreamSynchronize(r.stream); // expect: cuda-stream-capture
  cudaStreamEndCapture(r.stream, &r.graph);
}
void waitsAfter() {
  Recorder r(cudaStreamDefault);
  cudaStreamEndCapture(r.stream, &r.graph);
  cudaStreamSynchronize(r.stream);
}
void mayHaveEnded() {
  Recorder r(cudaStreamDefault);
  unseen();
  cudaStreamSynchronize(r.stream);
}
void waitsForEvent() {
  Recorder r(cudaStreamDefault);
  cudaEventRecord(r.mark, r.stream);
  cudaEventSynchronize(r.mark); // expect: cuda-stream-capture
}
void threadWaitsForDevice() {
  cudaSetDevice(0);
  Recorder r(cudaStreamNonBlocking, cudaStreamCaptureModeThreadLocal);
  std::thread([] { cudaDeviceSynchronize(); }).join(); // expect: cuda-stream-capture
}
void thrustWaits(int *p) {
  Recorder r(cudaStreamNonBlocking);
  thrust::fill(thrust::cuda::par.on(r.stream), p, p + 8, 0); // expect: cuda-stream-capture
}
void thrustDoesNotWait(int *p) {
  Recorder r(cudaStreamNonBlocking);
  thrust::fill(thrust::cuda::par_nosync.on(r.stream), p, p + 8, 0);
}

void allocates(int **out) {
  Recorder r(cudaStreamDefault);
  cudaMalloc(out, 4); // expect: cuda-stream-capture
}
void allocatesRelaxed(int **out) {
  Recorder r(cudaStreamDefault, cudaStreamCaptureModeRelaxed);
  cudaMalloc(out, 4);
}
void allocatesInOrder(int **out) {
  Recorder r(cudaStreamDefault);
  cudaMallocAsync(out, 4, r.stream);
}

void usesDefaultStream(int *p) {
  Recorder r(cudaStreamDefault);
  step<<<1, 1>>>(p); // expect: cuda-stream-capture
}
void escapes(int *p) {
  Recorder r(cudaStreamNonBlocking);
  step<<<1, 1>>>(p); // expect: cuda-stream-capture
  step<<<1, 1, 0, r.stream>>>(p);
  cudaStreamEndCapture(r.stream, &r.graph);
}
void unrelatedWorkGoesOn(int *p, int *q) {
  Recorder r(cudaStreamNonBlocking);
  step<<<1, 1>>>(q);
  step<<<1, 1, 0, r.stream>>>(p);
  cudaStreamEndCapture(r.stream, &r.graph);
}

void neverJoins(int *p) {
  Recorder r(cudaStreamNonBlocking);
  cudaEventRecord(r.mark, r.stream);
  cudaStreamWaitEvent(r.side, r.mark);
  step<<<1, 1, 0, r.side>>>(p);
  cudaStreamEndCapture(r.stream, &r.graph); // expect: cuda-stream-capture
}
void joins(int *p) {
  Recorder r(cudaStreamNonBlocking);
  cudaEventRecord(r.mark, r.stream);
  cudaStreamWaitEvent(r.side, r.mark);
  step<<<1, 1, 0, r.side>>>(p);
  cudaEventRecord(r.mark, r.side);
  cudaStreamWaitEvent(r.stream, r.mark);
  cudaStreamEndCapture(r.stream, &r.graph);
}

void launchesAfterScope(int *p) {
  Recorder r(cudaStreamNonBlocking);
  {
    const int start = 1;
    cudaMemcpyAsync(p, &start, sizeof start, cudaMemcpyHostToDevice, r.stream);
  }
  cudaStreamEndCapture(r.stream, &r.graph);
  r.launch();
}
void launchesInScope(int *p) {
  Recorder r(cudaStreamNonBlocking);
  const int start = 1;
  cudaMemcpyAsync(p, &start, sizeof start, cudaMemcpyHostToDevice, r.stream);
  cudaStreamEndCapture(r.stream, &r.graph);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, r.graph);
  cudaGraphLaunch(exec, r.stream);
  cudaStreamSynchronize(r.stream);
  cudaGraphExecDestroy(exec);
}

void addsToItsOwnGraph(cudaStream_t stream, int *p) {
  cudaGraph_t graph, same;
  cudaGraphCreate(&graph, 0);
  cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, cudaStreamCaptureModeGlobal);
  step<<<1, 1, 0, stream>>>(p);
  cudaStreamEndCapture(stream, &same);
  cudaGraphDestroy(graph);
}

void threadTakesItsTurn(std::mutex &turn) {
  cudaSetDevice(0);
  turn.lock();
  Recorder r(cudaStreamNonBlocking);
  std::thread other([&] {
    const std::lock_guard<std::mutex> own(turn);
    cudaDeviceSynchronize();
  });
  cudaStreamEndCapture(r.stream, &r.graph);
  turn.unlock();
  other.join();
}

void threadEndsRelaxedCapture() {
  Recorder r(cudaStreamDefault, cudaStreamCaptureModeRelaxed);
  std::thread([&] { cudaStreamEndCapture(r.stream, &r.graph); }).join();
  cudaStreamSynchronize(r.stream);
}
