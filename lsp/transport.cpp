#include "lsp/transport.h"

#include <cerrno>
#include <poll.h>
#include <system_error>
#include <unistd.h>
#include <utility>

#include "base/format.h"
#include "base/limits.h"
#include "base/text.h"

namespace gfc::lsp {
namespace {

/// Room for the largest source with every character escaped.
constexpr std::size_t most_content_bytes = 8 * limits::source_bytes;
constexpr std::size_t chunk_bytes = 64 * limits::kibibyte;
constexpr std::string_view length_header = "content-length:";

}  // namespace

FrameReader::FrameReader(int input) : input_(input) {
  if (pipe(interruption_.data()) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
}

FrameReader::~FrameReader() {
  for (const int end : interruption_) close(end);
}

void FrameReader::interrupt() const {
  while (write(interruption_[1], "!", 1) < 0 && errno == EINTR) {
  }
}

bool FrameReader::read_more() {
  buffer_.erase(0, std::exchange(taken_, 0));
  while (true) {
    std::array<pollfd, 2> watched{{{input_, POLLIN, 0}, {interruption_[0], POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), -1) < 0 && errno != EINTR) return false;
    if (watched[1].revents != 0) return false;
    if (watched[0].revents == 0) continue;
    std::array<char, chunk_bytes> chunk;
    const ssize_t count = read(input_, chunk.data(), chunk.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (count > 0) buffer_.append(chunk.data(), count);
    return count > 0;
  }
}

std::optional<std::string> FrameReader::next_line() {
  std::size_t end = 0;
  while ((end = buffer_.find('\n', taken_)) == std::string::npos) {
    // Of a line that is too long to be a header, only the end can matter.
    if (buffer_.size() - taken_ > chunk_bytes) taken_ = buffer_.size() - limits::kibibyte;
    if (!read_more()) return std::nullopt;
  }
  std::string line = buffer_.substr(taken_, end - taken_);
  taken_ = end + 1;
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

std::optional<FrameReader::Frame> FrameReader::content_of_size(std::size_t size) {
  Frame frame;
  if (size > most_content_bytes)
    frame.fault = formatted("this message is larger than the limit of {} MiB", most_content_bytes / limits::mebibyte);
  while (true) {
    const std::size_t part = std::min(size, buffer_.size() - taken_);
    if (frame.fault.empty()) frame.content.append(buffer_, taken_, part);
    taken_ += part;
    size -= part;
    if (size == 0) return frame;
    if (!read_more()) return std::nullopt;
  }
}

std::optional<FrameReader::Frame> FrameReader::next() {
  std::optional<std::int64_t> size;
  bool has_header = false;
  while (const std::optional<std::string> line = next_line()) {
    if (line->empty() && size >= 0) return content_of_size(*size);
    if (line->empty() && has_header) return Frame{.fault = "a message needs a `Content-Length` that is a number"};
    has_header = has_header || !line->empty();
    // What a wrong length left over of the last message comes just before this header.
    if (const std::size_t header = lower_case(*line).rfind(length_header); header != std::string::npos)
      size = parse_integer(trimmed(std::string_view(*line).substr(header + length_header.size())));
  }
  return std::nullopt;
}

bool write_frame(int output, std::string_view content) {
  const std::string frame = formatted("Content-Length: {}\r\n\r\n{}", content.size(), content);
  for (std::string_view rest = frame; !rest.empty();) {
    const ssize_t count = write(output, rest.data(), rest.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
    if (count > 0) rest.remove_prefix(count);
    pollfd room{output, POLLOUT, 0};
    if (count < 0) poll(&room, 1, -1);
  }
  return true;
}

}  // namespace gfc::lsp
