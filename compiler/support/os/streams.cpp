#include "support/os/streams.h"

#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "support/limits.h"
#include "support/os/atomic_write.h"
#include "support/os/reading.h"

namespace gfc::os {
namespace {

bool is_standard_output(const Path& path) {
  std::error_code absent;
  struct stat printed{};
  return is_symlink(path, absent) && fstat(STDOUT_FILENO, &printed) == 0 &&
         identity_of(path) == FileIdentity(printed.st_dev, printed.st_ino);
}

}  // namespace

bool is_terminal(StandardStream stream) { return isatty(stream) != 0; }

bool is_stream(const Path& path) {
  std::error_code absent;
  return is_standard_output(path) || is_other(path, absent);
}

bool write_if_stream(const Path& path, std::string_view bytes) {
  if (!is_stream(path)) return false;
  WritableFile stream(is_standard_output(path) ? dup(STDOUT_FILENO) : open(path.c_str(), O_WRONLY | O_CLOEXEC), path);
  stream.write(bytes);
  stream.close();
  return true;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
    if (count > 0) bytes.remove_prefix(count);
    pollfd room{descriptor, POLLOUT, 0};
    if (count < 0) poll(&room, 1, -1);
  }
  return true;
}

InterruptibleInput::InterruptibleInput(int descriptor) : descriptor_(descriptor) {
  if (pipe(interruption_.data()) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
}

InterruptibleInput::~InterruptibleInput() {
  for (const int end : interruption_) close(end);
}

void InterruptibleInput::interrupt() const { write_all(interruption_[1], "!"); }

bool InterruptibleInput::read_into(std::string& buffer) const {
  while (true) {
    std::array<pollfd, 2> watched{{{descriptor_, POLLIN, 0}, {interruption_[0], POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), -1) < 0 && errno != EINTR) return false;
    if (watched[1].revents != 0) return false;
    if (watched[0].revents == 0) continue;
    std::array<char, 64 * limits::kibibyte> chunk;
    const ssize_t count = read(descriptor_, chunk.data(), chunk.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (count > 0) buffer.append(chunk.data(), count);
    return count > 0;
  }
}

}  // namespace gfc::os
