#include "driver/expected_errors.h"

#include "contracts/check_names.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {
namespace {

/// Only errors that no correct program meets. It may well meet `cudaErrorInvalidValue`.
constexpr auto errors = std::to_array<std::pair<std::string_view, std::string_view>>({
    {check_names::unallocated, "cudaErrorIllegalAddress"},
    {check_names::hostPointerOnDevice, "cudaErrorIllegalAddress"},
    {check_names::kernelOverflow, "cudaErrorIllegalAddress"},
    {check_names::launchConfig, "cudaErrorInvalidConfiguration"},
    {check_names::pitch, "cudaErrorInvalidPitchValue"},
});

bool looksFor(std::string_view error, const ir::Body &body) {
  bool isNamed = false;
  for (const ir::Instruction &instruction : body.code) {
    if (isNamed && instruction.op != ir::Op::Return && instruction.op != ir::Op::EndFrame)
      return true;
    isNamed =
        instruction.op == ir::Op::Constant && std::string_view(instruction.name.text()) == error;
  }
  return false;
}

/// Finds GoogleTest's `ASSERT_DEATH` and `ASSERT_NE(status, cudaSuccess)`, and their `EXPECT`
/// forms.
bool assertsFailure(const ir::Call &call) {
  if (call.name.text() == "testing::internal::DeathTest::Create")
    return true;
  return call.name.text() == "testing::internal::CmpHelperNE" &&
         llvm::any_of(call.arguments, [](const ir::Argument &argument) {
           return argument.text.text() == "cudaSuccess" || argument.text.text() == "CUDA_SUCCESS";
         });
}

} // namespace

bool expectsItsError(const checks::Draft &draft, const analysis::Site &site) {
  if (site.frame == nullptr || draft.isAboutRelease())
    return false;
  for (const analysis::Frame *frame = site.frame; frame != nullptr; frame = frame->caller)
    if (llvm::any_of(frame->routine->body().calls, assertsFailure))
      return true;
  return llvm::any_of(errors, [&](const auto &each) {
    return each.first == std::string_view(draft.check.text()) &&
           looksFor(each.second, site.frame->routine->body());
  });
}

} // namespace cutidy::driver
