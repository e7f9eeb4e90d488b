// Right: staging falls back to malloc when pinning fails, and the stored release function always matches.
#include <stdlib.h>
#include <string.h>
struct staging { void *mem; void (*release)(void *); };
static void unpin(void *p) { cudaFreeHost(p); }
static int staging_get(struct staging *s, size_t n) {
  s->release = unpin;
  if (!getenv("NO_PINNED") && cudaMallocHost(&s->mem, n) == cudaSuccess) return 0;
  (void)cudaGetLastError();
  s->release = free;
  return (s->mem = malloc(n)) ? 0 : -1;
}
int main(void) {
  struct staging s;
  void *d;
  int rc = 2;
  if (staging_get(&s, 1000)) goto e0;
  if (cudaMalloc(&d, 1000)) goto e1;
  if (cudaMemset(d, 6, 1000) || cudaMemcpy(s.mem, d, 1000, cudaMemcpyDeviceToHost)) goto e2;
  rc = ((char *)s.mem)[999] != 6;
e2: cudaFree(d);
e1: s.release(s.mem);
e0: return rc;
}
