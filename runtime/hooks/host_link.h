#pragma once

/// How the host device, which stands in for CUDA and CUPTI both, shows its calls to the checks.
/// `arguments` are laid out as CUPTI would lay them out.
extern "C" {

void cutidyEnterCall(const char *name, const void *arguments);
void cutidyLeaveCall(const char *name, const void *arguments, int status, const char *kernelName);
void cutidyResetDevice();

/// Ends the process as not checkable.
[[noreturn]] void cutidyRefuseCall(const char *name);
}
