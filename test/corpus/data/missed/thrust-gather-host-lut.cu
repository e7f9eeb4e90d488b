// A Thrust transform looks values up in a table; the functor holds a pointer into a std::vector.
#include <thrust/device_vector.h>
#include <thrust/transform.h>
#include <vector>
struct Tariff {
  const int *rate;
  __device__ int operator()(int zone) const { return rate[zone]; }
};
class Billing {
  std::vector<int> rates_{5, 8, 13};
  thrust::device_vector<int> ratesOnGpu_{rates_.begin(), rates_.end()};
public:
  Tariff tariff() const {
#ifdef FIXED
    return {thrust::raw_pointer_cast(ratesOnGpu_.data())};
#else
    return {rates_.data()}; // expect: cuda-host-pointer-on-device
#endif
  }
};
int main() {
  Billing billing;
  thrust::device_vector<int> trips(100, 2);
  thrust::transform(trips.begin(), trips.end(), trips.begin(), billing.tariff()); // expect: cuda-host-pointer-on-device
  return trips[99] != 13;
}
