#include "runtime/hooks/verification.h"

#include "contracts/check_names.h"
#include "runtime/hooks/driver.h"

namespace cutidy::runtime {
namespace {

std::string_view nameOf(Operation operation) {
  static constexpr std::array<std::string_view, 9> names = {
      "sum",          "mean", "minimum",       "maximum",      "dot product",
      "absolute sum", "norm", "inclusive sum", "exclusive sum"};
  return names.at(static_cast<std::size_t>(operation));
}

Fault describe(std::string_view subject, const Reduction &reduction, const Comparison &comparison) {
  const std::string what = concat(subject, " ", nameOf(reduction.operation), " of ",
                                  reduction.input.count(), " elements is ", comparison.result,
                                  reduction.isScan() ? concat(" at index ", comparison.index) : "");
  return {check_names::wrongReduction,
          concat(what, ", but the reference is ", comparison.reference),
          {{comparison.tolerance == 0 ? "no rounding is involved"
                                      : concat("rounding explains a difference of at most ",
                                               numberText(comparison.tolerance, sizeof(float)))}}};
}

} // namespace

Verification::Verification(Runtime &runtime, const Reduction &reduction)
    : runtime_(runtime), reduction_(reduction) {
  const Inside inside;
  const bool capturing =
      withChecker(runtime_, [](Checker &checker) { return checker.shadow.captures != 0; });
  if (capturing || runtime.tally.settings.hostDevice || reduction.input.count() == 0)
    return;
  ready_ = driver::synchronize() && fetch(reduction_.input.first, reduction_.input.extent()) &&
           (reduction.operation != Operation::Dot ||
            fetch(reduction_.secondInput.first, reduction_.secondInput.extent()));
}

bool Verification::fetch(Operand &operand, std::size_t bytes) {
  const Address address = addressOf(operand.data);
  const Region region =
      withChecker(runtime_, [&](Checker &checker) { return checker.shadow.locate(address); });
  if (region.size != 0 && region.roomAt(address) < bytes)
    return false;
  std::vector<std::byte> &copy = copies_.emplace_back();
  try {
    copy.resize(bytes);
  } catch (const std::exception &) {
    return false;
  }
  operand.data = copy.data();
  return (!isDeviceOnly(region.space) && tryRead(address, copy.data(), bytes)) ||
         driver::copyToHost(copy.data(), address, bytes);
}

void Verification::finish(std::string_view subject) {
  const Inside inside;
  const std::size_t results = reduction_.isScan() ? reduction_.input.count() : 1;
  if (!ready_ || !driver::synchronize() ||
      !fetch(reduction_.result, results * reduction_.result.size))
    return;
  const Comparison comparison = compareWithReference(reduction_);
  withChecker(runtime_, [&](Checker &checker) {
    checker.reporter.noteReduction(comparison.result);
    if (!comparison.agrees)
      checker.reporter.report(describe(subject, reduction_, comparison));
  });
}

/// The entry point of cutidy/reduction.h.
CUTIDY_EXPORT void cutidyVerifyReduction(const reduction::Declaration *declared) {
  if (Runtime *runtime = startRuntime())
    Verification(*runtime, {declared->operation,
                            {declared->input, declared->count},
                            {declared->secondInput, declared->count},
                            declared->result})
        .finish("the declared");
}

} // namespace cutidy::runtime
