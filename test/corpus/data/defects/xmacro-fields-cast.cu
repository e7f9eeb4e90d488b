// An X-macro allocates every particle field; the cast hides that the address-of operator is missing.
#include <string.h>
#define FIELDS(X) X(float, x) X(float, vx) X(int, cell)
#define MEMBER(T, f) T *f;
#ifdef FIXED
#define ALLOC(T, f) err |= cudaMalloc((void **)&s->f, n * sizeof(T));
#else
#define ALLOC(T, f) err |= cudaMalloc((void **)s->f, n * sizeof(T)); // expect: cuda-alloc-argument
#endif
#define ZERO(T, f) err |= cudaMemset(s->f, 0, n * sizeof(T));
#define RELEASE(T, f) cudaFree(s->f);
struct soa { FIELDS(MEMBER) };
static int soa_create(struct soa *s, size_t n) {
  int err = 0;
  memset(s, 0, sizeof *s);
  FIELDS(ALLOC) // expect: cuda-alloc-argument
  if (err) return err;
  FIELDS(ZERO)
  return err;
}
static void soa_destroy(struct soa *s) { FIELDS(RELEASE) }
int main(void) {
  struct soa p;
  int cell = -1;
  if (!soa_create(&p, 300)) cudaMemcpy(&cell, p.cell, sizeof cell, cudaMemcpyDeviceToHost);
  soa_destroy(&p);
  return cell != 0;
}
