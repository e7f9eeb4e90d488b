// Objects live in unified memory through operator new; the score is read straight after the launch.
#include <cstdio>
struct Managed {
  static void *operator new(size_t n) {
    void *p;
    cudaMallocManaged(&p, n);
    return p;
  }
  static void operator delete(void *p) { cudaFree(p); }
};
struct Match : Managed {
  int goals = 0;
  int score() const { return goals; } // expect: cuda-missing-sync
};
__global__ void play(Match *m) { atomicAdd(&m->goals, 1); }
int main() {
  Match *m = new Match;
  play<<<4, 32>>>(m); // expect: cuda-missing-sync
#ifdef FIXED
  cudaDeviceSynchronize();
#endif
  const int goals = m->score(); // expect: cuda-missing-sync
  std::printf("%d\n", goals);
  delete m;
  return goals != 128;
}
