#include "tool/lsp/channel.h"

#include <llvm/ADT/StringExtras.h>

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace cutidy::tool::lsp {
namespace {

constexpr std::size_t longestHeader = 4096;
constexpr std::size_t longestMessage = 256 << 20;

std::optional<std::size_t> contentLength(llvm::StringRef header) {
  for (llvm::StringRef line : llvm::split(header, "\r\n"))
    if (std::size_t length = 0;
        line.consume_front_insensitive("Content-Length:") && !line.trim().getAsInteger(10, length))
      return length;
  return std::nullopt;
}

/// Whether to retry a failed read or write. Waits on EAGAIN, since an editor may give us
/// non-blocking descriptors.
bool shouldRetry(int descriptor, short event) {
  pollfd awaited{.fd = descriptor, .events = event};
  return errno == EINTR || (errno == EAGAIN && (::poll(&awaited, 1, -1) >= 0 || errno == EINTR));
}

} // namespace

Channel::~Channel() {
  ::close(input_);
  if (output_ != input_)
    ::close(output_);
}

bool Channel::receive() {
  std::array<char, 65536> buffer{};
  while (fault_.empty()) {
    const ssize_t count = ::read(input_, buffer.data(), buffer.size());
    if (count > 0)
      received_.append(buffer.data(), count);
    if (count >= 0 || !shouldRetry(input_, POLLIN))
      return count > 0;
  }
  return false;
}

std::optional<std::string> Channel::take() {
  constexpr llvm::StringRef blankLine = "\r\n\r\n";
  const std::size_t end = llvm::StringRef(received_).take_front(longestHeader).find(blankLine);
  if (end == llvm::StringRef::npos && received_.size() < longestHeader)
    return std::nullopt;
  const std::optional<std::size_t> length =
      contentLength(llvm::StringRef(received_).substr(0, end));
  if (end == llvm::StringRef::npos || !length || *length > longestMessage) {
    fault_ = length > longestMessage ? "a message is longer than 256 MiB"
                                     : "a message has no Content-Length header";
    return std::nullopt;
  }
  const std::size_t start = end + blankLine.size();
  if (received_.size() < start + *length)
    return std::nullopt;
  std::string message = received_.substr(start, *length);
  received_.erase(0, start + *length);
  return message;
}

std::optional<std::string> Channel::await() {
  std::optional<std::string> message = take();
  while (!message && receive())
    message = take();
  return message;
}

void Channel::send(llvm::StringRef message) const {
  const std::string framed =
      "Content-Length: " + std::to_string(message.size()) + "\r\n\r\n" + message.str();
  for (llvm::StringRef rest = framed; !rest.empty();) {
    const ssize_t count = ::write(output_, rest.begin(), rest.size());
    if (count >= 0)
      rest = rest.drop_front(count);
    else if (!shouldRetry(output_, POLLOUT))
      return;
  }
}

} // namespace cutidy::tool::lsp
