#pragma once

#include "test/support/scratch_folder.h"

#include <cstddef>
#include <random>
#include <string>
#include <vector>

namespace cutidy::test {

/// A random program of several files, in which memory is allocated in one place and used in
/// another. Some of the uses are faults. All seeds give the same file and function names.
class GeneratedProgram {
public:
  explicit GeneratedProgram(unsigned seed);

  void writeTo(const ScratchFolder &scratch, const std::string &folder) const;
  /// Replaces one buffer's code, and adds lines to the top of one file.
  void edit();

private:
  /// The code for one buffer.
  struct Strand {
    std::string header;
    std::string maker; ///< Defines the function that allocates.
    std::string user;  ///< Defines the function that uses the memory.
    std::string calls; ///< Statements for `main`.
    std::size_t makerFile = 0;
    std::size_t userFile = 0;
  };

  Strand makeStrand(std::size_t number);
  std::size_t pick(std::size_t choices) { return random_() % choices; }
  std::string pick(const std::vector<std::string> &choices) {
    return choices[pick(choices.size())];
  }

  std::mt19937 random_;
  std::vector<Strand> strands_;
  std::vector<std::size_t> blankLines_; ///< At the top of each file.
};

} // namespace cutidy::test
