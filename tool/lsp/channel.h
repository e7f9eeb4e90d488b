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
  /// Over a socket.
  explicit Channel(int both) : Channel(both, both) {}
  ~Channel();
  Channel(const Channel &) = delete;
  Channel &operator=(const Channel &) = delete;

  /// The one to poll.
  [[nodiscard]] int descriptor() const { return input_; }

  /// Reads once, waiting if nothing has come. False when no more can come.
  bool receive();
  /// The next message that has come whole.
  std::optional<std::string> take();
  /// Waits for a message. Empty when no more can come.
  std::optional<std::string> await();
  /// What was wrong with a header, if that is why no more can come.
  [[nodiscard]] const std::string &fault() const { return fault_; }

  /// A peer that has gone shows as the end of the input.
  void send(llvm::StringRef message) const;

private:
  int input_;
  int output_;
  std::string received_;
  std::string fault_;
};

} // namespace cutidy::tool::lsp
