// Right: released blocks go to a multimap and are handed out again; each is freed once, when the cache dies.
#include <map>
class Cache {
  std::multimap<size_t, void *> idle_;
  std::map<void *, size_t> busy_;
public:
  void *take(size_t n) {
    void *p = nullptr;
    if (auto it = idle_.lower_bound(n); it != idle_.end()) {
      n = it->first;
      p = it->second;
      idle_.erase(it);
    } else if (cudaMalloc(&p, n)) throw std::bad_alloc();
    busy_[p] = n;
    return p;
  }
  void give(void *p) { idle_.emplace(busy_.at(p), p); busy_.erase(p); }
  ~Cache() { for (auto &[n, p] : idle_) cudaFree(p); }
};
int main() {
  Cache cache;
  int bad = 0;
  for (size_t n : {400, 100, 800, 400}) {
    char *p = static_cast<char *>(cache.take(n)), last;
    cudaMemset(p, 3, n);
    cudaMemcpy(&last, p + n - 1, 1, cudaMemcpyDeviceToHost);
    bad += last != 3;
    cache.give(p);
  }
  return bad;
}
