// What decides which implementation of an operator runs, and whether gradients are recorded.
#pragma once

#include "devices.h"

namespace c10 {
enum class DispatchKey : uint16_t {
  Undefined,
  CatchAll = Undefined,
  BackendSelect = 11,
  Python = 12,
  ADInplaceOrView = 20,
  AutocastCPU = 25,
  AutocastXPU = 28,
  AutocastMPS = 32,
  AutocastCUDA = 33,
  CPU = 50,
  CUDA = 51,
  HIP = 52,
  XLA = 53,
  MPS = 54,
  XPU = 56,
  PrivateUse1 = 62,
  Meta = 65,
  QuantizedCPU = 67,
  QuantizedCUDA = 68,
  SparseCPU = 84,
  SparseCUDA = 85,
  AutogradCPU = 135,
  AutogradCUDA = 136,
  AutogradPrivateUse1 = 147,
  AutocastPrivateUse1 = 34,
  Autograd = 151,
  CompositeImplicitAutograd = 152,
  CompositeExplicitAutograd = 155,
  Autocast = 33
};
class DispatchKeySet {
  uint64_t repr_;

public:
  DispatchKeySet();
  explicit DispatchKeySet(DispatchKey key);
  bool has(DispatchKey key) const;
};
namespace impl {
class ExcludeDispatchKeyGuard {
public:
  CUTIDY_GUARD(ExcludeDispatchKeyGuard)
  ExcludeDispatchKeyGuard(DispatchKey key);
  ExcludeDispatchKeyGuard(DispatchKeySet keys);
};
} // namespace impl

struct GradMode {
  static bool is_enabled();
  static void set_enabled(bool enabled);
};
struct AutoGradMode {
  CUTIDY_GUARD(AutoGradMode)
  AutoGradMode(bool enabled);
};
struct NoGradGuard : AutoGradMode {
  NoGradGuard();
};
struct InferenceMode {
  CUTIDY_GUARD(InferenceMode)
  InferenceMode(bool enabled = true);
  static bool is_enabled();
};
} // namespace c10

namespace at {
struct AutoDispatchBelowAutograd {
  AutoDispatchBelowAutograd();
};
struct AutoDispatchBelowADInplaceOrView {
  AutoDispatchBelowADInplaceOrView();
};
struct AutoNonVariableTypeMode {
  AutoNonVariableTypeMode(bool enabled = true);
};
} // namespace at
#define C10_LOG_API_USAGE_ONCE(...)
#define RECORD_FUNCTION(...)
