#pragma once

/// The entry points through which the host device (the CPU stand-in for CUDA, in
/// runtime/host_device) passes its calls to the checks, in place of CUPTI. `arguments` has CUPTI's
/// layout.
extern "C" {

void cutidyEnterCall(const char *name, const void *arguments);
void cutidyLeaveCall(const char *name, const void *arguments, int status, const char *kernelName);
void cutidyResetDevice();

/// Reports that the host device does not model `name`, and exits with `notCheckedStatus`.
[[noreturn]] void cutidyRefuseCall(const char *name);
}
