#pragma once

#include "tool/lsp/child_process.h"
#include "tool/lsp/session_process.h"

namespace cutidy::tool::lsp {

/// The server's end of the process that works on one document. See `runSession`.
class Session {
public:
  enum class State : std::uint8_t {
    Starting, ///< At work on the first question.
    Pausing,  ///< Parsing up to the pause offset.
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

  /// Sends a question. The state must be `Idle`.
  void ask(const Question &question);
  /// Abandons the open question, if any, so that it gets no answer. In the `Starting` state this
  /// ends the session.
  void cancel();
  /// Call when the descriptor is readable. Returns the answer to the open question once it has
  /// come, or a `Failure` if the process died first.
  std::optional<Answer> receive();

private:
  std::unique_ptr<ChildProcess> process_;
  std::optional<std::size_t> pauseOffset_;
  State state_ = State::Starting;
};

} // namespace cutidy::tool::lsp
