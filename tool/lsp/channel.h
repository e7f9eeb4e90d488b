#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace cutidy::tool::lsp {

/// Messages over a pair of descriptors, each behind a `Content-Length` header as in LSP. It owns
/// the descriptors. LLVM's transport blocks on reading, so it cannot wait for workers as well.
class Channel {
public:
  Channel(int input, int output) : input_(input), output_(output) {}
  /// A channel over one socket, used in both directions.
  explicit Channel(int both) : Channel(both, both) {}
  ~Channel();
  Channel(const Channel &) = delete;
  Channel &operator=(const Channel &) = delete;

  /// The input descriptor, for `poll`.
  [[nodiscard]] int descriptor() const { return input_; }

  /// Reads once into the buffer, blocking if nothing has arrived. False at the end of the input or
  /// on an error.
  bool receive();
  /// Removes and returns the next complete message in the buffer, if there is one.
  std::optional<std::string> take();
  /// Blocks until a whole message arrives. Empty at the end of the input or on an error.
  std::optional<std::string> await();
  /// What was wrong with a message header, if that is what ended the input.
  [[nodiscard]] const std::string &fault() const { return fault_; }

  /// Sends a message, ignoring write errors. A peer that has gone shows up as the end of the input.
  void send(llvm::StringRef message) const;

private:
  int input_;
  int output_;
  std::string received_;
  std::string fault_;
};

} // namespace cutidy::tool::lsp
