#pragma once

#include <optional>
#include <string>

#include "support/os/streams.h"

namespace gfc {

/// The framing of the Language Server Protocol and the Debug Adapter Protocol: headers, an empty line, and as many
/// bytes as `Content-Length` says.
class FrameReader {
 public:
  struct Frame {
    std::string content;
    /// Why there is no content, if there is none. Reading goes on with the next header.
    std::string fault;
  };

  explicit FrameReader(int input) : input_(input) {}

  /// Waits for one. Gives nothing at the end of the input.
  std::optional<Frame> next();
  /// Makes it as if the input had ended. For another thread.
  void interrupt() const { input_.interrupt(); }

 private:
  bool read_more();
  std::optional<std::string> next_line();
  std::optional<Frame> content_of_size(std::size_t size);

  os::InterruptibleInput input_;
  std::string buffer_;
  /// How much of it has been taken.
  std::size_t taken_ = 0;
};

/// False if nobody is there to read it.
bool write_frame(int output, std::string_view content);

}  // namespace gfc
