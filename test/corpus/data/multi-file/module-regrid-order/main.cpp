// Loads a density field into module globals; the cell count is raised only after the field was allocated at its default.
#include "grid.h"
#include <vector>
int main() {
#ifdef FIXED
  grid::ncell = 400;
  grid::allocate();
#else
  grid::allocate(); // expect: cuda-buffer-overflow
  grid::ncell = 400; // expect: cuda-buffer-overflow
#endif
  std::vector<double> air(grid::ncell, 1.2);
  grid::load(air.data()); // expect: cuda-buffer-overflow
  const bool ok = grid::first() == 1.2;
  grid::release();
  return !ok;
}
