#pragma once

#include "tool/lsp/child_process.h"
#include "tool/lsp/session_process.h"

namespace cutidy::tool::lsp {

/// The server's end of the process that works on one document. See `runSession`.
class Session {
public:
  enum class State : std::uint8_t {
    Starting, ///< At work on the first question.
    Pausing,  ///< Parsing as far as the pause.
    Idle,
    Answering,
    Cancelling,
    Ended,
  };

  static llvm::Expected<std::unique_ptr<Session>> start(const SessionStart &start,
                                                        const Client &client);
  Session(std::unique_ptr<ChildProcess> process, std::optional<std::size_t> pauseOffset)
      : process_(std::move(process)), pauseOffset_(pauseOffset) {}

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] std::optional<std::size_t> pauseOffset() const { return pauseOffset_; }
  [[nodiscard]] int descriptor() const { return process_->channel().descriptor(); }

  /// When idle.
  void ask(const Question &question);
  /// No answer will come to the open question, if any. While starting, that ends the session.
  void cancel();
  /// Call when the descriptor can be read. The end of the process answers an open question too.
  std::optional<Answer> receive();

private:
  std::unique_ptr<ChildProcess> process_;
  std::optional<std::size_t> pauseOffset_;
  State state_ = State::Starting;
};

} // namespace cutidy::tool::lsp
