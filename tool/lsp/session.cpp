#include "tool/lsp/session.h"

#include "analysis/ir/archive.h"

namespace cutidy::tool::lsp {

llvm::Expected<std::unique_ptr<Session>> Session::start(const SessionStart &start,
                                                        const Client &client) {
  // The session process has no time limit, as it lives while it is useful. Its workers and forks
  // do.
  llvm::Expected<std::unique_ptr<ChildProcess>> process = ChildProcess::fork({.seconds = 0});
  if (!process)
    return process.takeError();
  if ((*process)->isThisProcess())
    runSession(start, client, (*process)->channel());
  return std::make_unique<Session>(std::move(*process), start.pauseOffset);
}

void Session::ask(const Question &question) {
  process_->channel().send(ir::serialise(question));
  state_ = State::Answering;
}

void Session::cancel() {
  if (state_ == State::Starting) {
    state_ = State::Ended;
  } else if (state_ == State::Answering) {
    process_->channel().send(ir::serialise(Question{.kind = Question::Kind::Cancel}));
    state_ = State::Cancelling;
  }
}

std::optional<Answer> Session::receive() {
  const auto isAsked = [this] { return state_ == State::Starting || state_ == State::Answering; };
  std::optional<Answer> awaited;
  const bool isOpen = process_->channel().receive();
  while (const std::optional<std::string> message = process_->channel().take()) {
    if (isAsked())
      awaited = ir::deserialise<Answer>(*message);
    state_ = state_ == State::Starting ? State::Pausing : State::Idle;
  }
  if (isOpen)
    return awaited;
  if (isAsked())
    awaited = {.kind = Answer::Kind::Failure, .text = "the analysis " + process_->causeOfEnd()};
  state_ = State::Ended;
  return awaited;
}

} // namespace cutidy::tool::lsp
