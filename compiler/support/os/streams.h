#pragma once

#include <array>
#include <string>
#include <string_view>

#include "support/os/paths.h"

namespace gfc::os {

/// Pipes, terminals and devices, which are read or written in order and cannot be replaced.

/// The descriptors that every process starts with.
enum StandardStream : int { standard_input, standard_output, standard_error };

bool is_terminal(StandardStream stream);

/// Whether the path is a pipe or a device, or a link such as /dev/stdout to a file that a shell may be appending to.
bool is_stream(const Path& path);
/// Writes the bytes if the path is a stream, and says whether it was. Throws Failure.
bool write_if_stream(const Path& path, std::string_view bytes);

/// Waits for room where it must. False if nobody is there to read it.
bool write_all(int descriptor, std::string_view bytes);

/// Reads a descriptor on one thread, in a way that another thread can end. The language server's input is one.
class InterruptibleInput {
 public:
  explicit InterruptibleInput(int descriptor);
  InterruptibleInput(const InterruptibleInput&) = delete;
  InterruptibleInput& operator=(const InterruptibleInput&) = delete;
  ~InterruptibleInput();

  /// Waits for bytes, and appends them. False at the end of the input.
  bool read_into(std::string& buffer) const;
  /// Makes it as if the input had ended.
  void interrupt() const;

 private:
  int descriptor_;
  std::array<int, 2> interruption_{-1, -1};
};

}  // namespace gfc::os
