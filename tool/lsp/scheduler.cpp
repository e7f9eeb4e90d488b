#include "tool/lsp/scheduler.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::tool::lsp {
namespace {

using namespace std::chrono_literals;
using State = Session::State;

constexpr auto lookInterval = 500ms;
constexpr auto quietBeforeOthers = 300ms;
/// Few sessions are kept, since each holds a parse of its document's headers: 100 MB or more.
constexpr std::size_t mostSessions = 3;

bool isStarting(const Document *document) {
  const Session *session = document->session();
  return session != nullptr &&
         (session->state() == State::Starting || session->state() == State::Pausing);
}

} // namespace

Clock::time_point Scheduler::run(std::vector<Document *> documents) {
  const Clock::time_point now = Clock::now();
  if (now >= nextLook_) {
    for (Document *document : documents)
      document->invalidateIfChanged();
    nextLook_ = Clock::now() + lookInterval;
  }

  std::ranges::sort(documents, std::greater(), &Document::lastUse);
  Clock::time_point next = nextLook_;
  for (Document *document : documents) {
    std::optional<Clock::time_point> due = document->due();
    const bool isInUse = document == documents.front();
    if (!isInUse && document->session() == nullptr) {
      if (!due || llvm::any_of(documents, isStarting))
        continue;
      due = std::max(*due, documents.front()->lastUse() + quietBeforeOthers);
    }
    if (due && *due <= now)
      document->work(/*keepSession=*/isInUse);
    else if (due)
      next = std::min(next, *due);
  }

  std::size_t sessions = 0;
  for (Document *document : documents)
    if (document->session() != nullptr && document->session()->pauseOffset() &&
        ++sessions > mostSessions)
      document->endSession();
  return next;
}

} // namespace cutidy::tool::lsp
