#pragma once

#include "analysis/link/tree.h"

namespace cutidy::driver {

/// Who calls each function of a tree. A function goes by its extent in the source, so the copies of
/// a header's function and the instantiations of a template count as one.
class Callers {
public:
  explicit Callers(const analysis::Tree &tree) : tree_(tree) {}

  /// The number of places that call the function, take its address or run it as a destructor.
  [[nodiscard]] std::size_t usesOf(const ir::Span &function) const;
  /// The number of functions that launch the kernel.
  [[nodiscard]] std::size_t launchersOf(const ir::Span &kernel) const;
  /// Whether it is used, and not by a framework. One that takes tensors and has its address taken
  /// is being registered, and can be called with anything.
  [[nodiscard]] bool areAllCallersInView(const ir::Span &function) const;
  /// The name that Python knows the function by, as in `m.def("scale", &scale)`, if any.
  [[nodiscard]] ir::Name registeredNameOf(const ir::Span &function) const;
  /// Whether it is `main`, or is used only by one call, outside any loop, in a function that runs
  /// once.
  [[nodiscard]] bool runsOnce(const ir::Span &function) const;
  /// Whether it is in a program that has a `main`, and neither that nor any code that calls CUDA
  /// leads to it. A fallback for machines without a GPU is like that.
  [[nodiscard]] bool isForAnotherBuild(const ir::Span &function) const;
  /// Whether it is in a program that has a `main`, registers no operator and never changes
  /// PyTorch's current stream.
  [[nodiscard]] bool nobodyChoosesStream(const ir::Span &function) const;

private:
  using Key = std::pair<ir::Name, unsigned>;
  struct Uses {
    bool isMain = false;
    /// For each function that uses it: one copy of the user, and the copy that this one uses.
    llvm::SmallDenseMap<Key, std::pair<const analysis::Routine *, const analysis::Routine *>, 2>
        users;
    llvm::SmallDenseSet<Key, 2> launchers; ///< For a kernel. They do not count among `users`.
  };

  [[nodiscard]] const Uses *find(const ir::Span &function) const;

  const analysis::Tree &tree_;
  /// Made on the first question, since most lints ask none.
  mutable std::optional<llvm::DenseMap<Key, Uses>> uses_;
  mutable std::optional<llvm::DenseSet<Key>> live_;
  mutable std::optional<llvm::DenseSet<Key>> onChosenStream_;
};

} // namespace cutidy::driver
