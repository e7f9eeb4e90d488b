// Pointers are followed through classes, templates, lambdas and the standard library's types.
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

void reassign(float **p);

static float *device() {
  float *d;
  cudaMalloc(&d, 16);
  return d;
}

struct Base {
  virtual ~Base() = default;
  virtual float *data() = 0;
};
struct OnDevice : Base {
  float *data() override { return device(); }
};
struct OnHost : Base {
  float value = 0;
  float *data() override { return &value; }
};
float virtualDevice() {
  const std::unique_ptr<Base> object = std::make_unique<OnDevice>();
  return *object->data(); // expect
}
float virtualHost() {
  const std::shared_ptr<Base> object = std::make_shared<OnHost>();
  return *object->data();
}
float virtualUnknown(Base &object) { return *object.data(); }

float lambdas() {
  float *p = nullptr;
  const std::function<void()> prepare = [&] { p = device(); };
  const auto read = [&p](int index) { return p[index]; }; // expect
  prepare();
  return read(0);
}

float functionPointer() {
  float *(*make)() = device;
  return *make(); // expect
}

float containers(float *h) {
  std::vector<float *> list;
  list.push_back(h);
  list.push_back(device());
  const std::array<float *, 2> fixed = {device(), h};
  const auto [first, second] = std::make_pair(h, device());
  float sum = *list[0] + *fixed[1] + *first;
  sum += *list.back(); // expect
  sum += *fixed[0]; // expect
  return sum + *second; // expect
}

float swapped(float *h) {
  float *p = device();
  std::swap(p, h);
  return *p;
}

float changedUnseen() {
  float *p = device();
  reassign(&p);
  return *p;
}

struct Owner {
  float *data;
  explicit Owner(float *given) : data(given) {}
};
float emplaced() {
  std::vector<Owner> owners;
  owners.emplace_back(device());
  return *owners.front().data; // expect
}

// No caller is in sight, but every store to the field is.
struct Layer {
  float *weights;
  float *either;
};
void build(Layer *layer) { layer->weights = layer->either = device(); }
void lend(Layer *layer, float *h) { layer->either = h; }
float firstWeight(Layer layer) { return layer.weights[0]; } // expect
float firstOfEither(Layer layer) { return layer.either[0]; }

float *global;
void setUp() { global = device(); }
float readsGlobal() { return *global; } // expect

float tuples(float *h) {
  const auto [host, other] = std::tuple<float *, float *>(h, device());
  const std::optional<float *> maybe = device();
  const float sum = *host + *other; // expect
  return sum + **maybe; // expect
}

struct OwnAllocator {
  int value;
  static void *operator new(size_t) { return device(); }
};
int byOwnOperatorNew() { return (new OwnAllocator)->value; } // expect

__constant__ double stepSize;
__device__ double halfStep();
double halfStep() { return stepSize / 2; }
__device__ double thirdOfStep(int);
double thirdOfStep() { return stepSize / 3; } // expect: cuda-host-deref
