__global__ void produce(int *value) { *value = 1; }
__global__ void consume(const int *value, int *out) { *out = *value; }
void unseen();

static int *pinned() {
  int *h;
  cudaMallocHost(&h, 8);
  return h;
}
static int *managed() {
  int *p;
  cudaMallocManaged(&p, 4);
  return p;
}
static cudaStream_t stream(unsigned flags = cudaStreamNonBlocking) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, flags);
  return s;
}
static int *fetch(const int *d, cudaStream_t s) {
  int *h = pinned();
  cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, s);
  return h;
}

int readEarly(const int *d) { return *fetch(d, stream()); } // expect
int readElsewhere(const int *d) { return fetch(d, stream())[1]; }
int readAfterItsStream(const int *d) {
  cudaStream_t s = stream();
  int *h = fetch(d, s);
  cudaStreamSynchronize(s);
  return *h;
}
int readAfterAnotherStream(const int *d) {
  int *h = fetch(d, stream());
  cudaStreamSynchronize(stream());
  return *h; // expect
}
int readAfterUnseenCode(const int *d) {
  int *h = fetch(d, stream());
  unseen();
  return *h;
}
int fencedByBlockingCopy(const int *d, int other) {
  int *h = fetch(d, stream(cudaStreamDefault));
  cudaMemcpy(&other, d, 4, cudaMemcpyDeviceToHost);
  return *h;
}
int notFencedByBlockingCopy(const int *d, int other) {
  int *h = fetch(d, stream());
  cudaMemcpy(&other, d, 4, cudaMemcpyDeviceToHost);
  return *h; // expect
}
int orderedByEvent(const int *d) {
  cudaStream_t first = stream(), second = stream();
  cudaEvent_t done;
  cudaEventCreate(&done);
  int *h = fetch(d, first);
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done);
  cudaStreamSynchronize(second);
  return *h;
}
int eventRecordedTooSoon(const int *d) {
  cudaStream_t s = stream();
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaEventRecord(done, s);
  int *h = fetch(d, s);
  cudaEventSynchronize(done);
  return *h; // expect
}
int captured(const int *d) {
  cudaStream_t s = stream();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  return *fetch(d, s);
}

int managedResult() {
  int *p = managed();
  produce<<<1, 1>>>(p);
  return *p; // expect
}
int managedInput(int *out) {
  int *p = managed();
  consume<<<1, 1>>>(p, out);
  const int read = *p;
  *p = 2; // expect
  return read;
}
void pageableSource(int *d, int h) {
  cudaMemcpyAsync(d, &h, 4, cudaMemcpyHostToDevice, stream());
  h = 2;
}

float timed(bool wait) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  cudaEventRecord(stop);
  float time;
  if (wait) {
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&time, start, stop);
  } else {
    cudaEventElapsedTime(&time, start, stop); // expect
  }
  return time;
}
