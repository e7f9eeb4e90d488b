// A video scaler behind a pimpl changes resolution; reconfiguring overwrites the old surface without freeing it.
#include "scaler.h"
int main() {
  Scaler s;
  s.configure(640, 360);
  int sum = s.blank();
  s.configure(1280, 720); // expect: cuda-leak
  sum += s.blank();
  return sum != 32;
}
