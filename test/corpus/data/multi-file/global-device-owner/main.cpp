// Counts hits in a global object that leaves its cudaFree to a destructor running after main.
#include "counters.h"
int main() {
  gCounters.open();
  gCounters.hit();
  const int n = gCounters.hit();
#ifdef FIXED
  gCounters.close();
#endif
  return n != 2;
}
