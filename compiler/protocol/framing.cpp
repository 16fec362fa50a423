#include "protocol/framing.h"

#include <utility>

#include "support/format.h"
#include "support/limits.h"
#include "support/text.h"

namespace gfc {
namespace {

/// Room for the largest source with every character escaped.
constexpr std::size_t most_content_bytes = 8 * limits::source_bytes;
constexpr std::size_t longest_header = 64 * limits::kibibyte;
constexpr std::string_view length_header = "content-length:";

}  // namespace

bool FrameReader::read_more() {
  buffer_.erase(0, std::exchange(taken_, 0));
  return input_.read_into(buffer_);
}

std::optional<std::string> FrameReader::next_line() {
  std::size_t end = 0;
  while ((end = buffer_.find('\n', taken_)) == std::string::npos) {
    // Of a line that is too long to be a header, only the end can matter.
    if (buffer_.size() - taken_ > longest_header) taken_ = buffer_.size() - limits::kibibyte;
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
  return os::write_all(output, formatted("Content-Length: {}\r\n\r\n{}", content.size(), content));
}

}  // namespace gfc
