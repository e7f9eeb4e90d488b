// Devices, streams and memory as c10 sees them, for any kind of device.
#pragma once

#include "../cutidy_each.h"
#include "containers.h"

#include <functional>

namespace c10 {
enum class DeviceType : int8_t {
  CPU,
  CUDA,
  HIP = 6,
  XLA = 9,
  Vulkan,
  Metal,
  XPU,
  MPS,
  Meta,
  HPU,
  MTIA = 19,
  PrivateUse1
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kHIP = DeviceType::HIP,
                     kXLA = DeviceType::XLA, kXPU = DeviceType::XPU, kMPS = DeviceType::MPS,
                     kMeta = DeviceType::Meta, kPrivateUse1 = DeviceType::PrivateUse1;
std::string DeviceTypeName(DeviceType type, bool lower_case = false);
std::ostream &operator<<(std::ostream &out, DeviceType type);
enum class Backend { CPU, CUDA };

using DeviceIndex = int8_t;
struct Device {
  using Type = DeviceType;
  Device(DeviceType type, DeviceIndex index = -1);
  Device(const std::string &name);
  CUTIDY_CONST_METHODS(bool, (const Device &other), operator==, operator!=)
  CUTIDY_CONST_METHODS(bool, (), has_index, is_cuda, is_cpu, is_hip, is_privateuseone, is_mps,
                       is_xpu, is_meta)
  DeviceType type() const;
  DeviceIndex index() const;
  void set_index(DeviceIndex index);
  std::string str() const;

private:
  DeviceType type_;
  DeviceIndex index_;
};
std::ostream &operator<<(std::ostream &out, const Device &device);

using StreamId = int64_t;
class Stream {
  Device device_;
  StreamId id_;

public:
  CUTIDY_CONST_METHODS(bool, (const Stream &other), operator==, operator!=)
  Device device() const;
  DeviceType device_type() const;
  DeviceIndex device_index() const;
  StreamId id() const;
  bool query() const;
  void synchronize() const;
};

#define CUTIDY_GUARD(Name)                                                                         \
  Name(const Name &) = delete;                                                                     \
  ~Name();
class DeviceGuard {
public:
  CUTIDY_GUARD(DeviceGuard)
  explicit DeviceGuard(Device device);
  void reset_device(Device device);
  void set_index(DeviceIndex index);
  CUTIDY_CONST_METHODS(Device, (), original_device, current_device)
};
class OptionalDeviceGuard {
public:
  CUTIDY_GUARD(OptionalDeviceGuard)
  explicit OptionalDeviceGuard();
  explicit OptionalDeviceGuard(Device device);
  explicit OptionalDeviceGuard(std::optional<Device> device);
  void reset_device(Device device);
  CUTIDY_CONST_METHODS(std::optional<Device>, (), original_device, current_device)
};
struct StreamGuard {
  CUTIDY_GUARD(StreamGuard)
  explicit StreamGuard(Stream stream);
  void reset_stream(Stream stream);
};

using DeleterFnPtr = void (*)(void *);
class DataPtr {
  void *data_, *context_;
  DeleterFnPtr deleter_;
  Device device_;

public:
  DataPtr();
  DataPtr(void *data, Device device);
  DataPtr(void *data, void *context, DeleterFnPtr deleter, Device device);
  DataPtr(DataPtr &&other);
  DataPtr &operator=(DataPtr &&other);
  ~DataPtr();
  void *get() const;
  void *mutable_get();
  void clear();
  operator bool() const;
  Device device() const;
};
struct Allocator {
  virtual ~Allocator();
  virtual DataPtr allocate(size_t bytes) = 0;
  void *raw_allocate(size_t bytes);
  void raw_deallocate(void *memory);
};
Allocator *GetAllocator(const DeviceType &type);
Allocator *GetCPUAllocator();

struct Storage {
  Storage();
  ~Storage();
  size_t nbytes() const;
  const void *data() const;
  void *mutable_data() const;
  const DataPtr &data_ptr() const;
  Device device() const;
  size_t use_count() const;
  bool is_alias_of(const Storage &other) const;

private:
  void *storage_impl_;
};
} // namespace c10

template <>
struct std::hash<c10::Device> {
  size_t operator()(c10::Device device) const noexcept;
};
