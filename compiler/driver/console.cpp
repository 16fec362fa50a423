#include "driver/console.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>
#include <system_error>
#include <utility>

#include "support/failure.h"
#include "support/os/streams.h"
#include "support/text.h"

namespace gfc::driver {
namespace {

void require_written(bool written) {
  if (!written) throw Failure("cannot write the output: " + lower_case(std::generic_category().message(errno)));
}

std::mutex status_mutex;
/// How many columns the status line takes; 0 where none is shown.
std::size_t status_width = 0;

void clear_status() {
  if (status_width != 0) std::fputs(('\r' + std::string(std::exchange(status_width, 0), ' ') + '\r').c_str(), stderr);
}

}  // namespace

void print(std::string_view text) {
  const std::scoped_lock lock(status_mutex);
  clear_status();
  require_written(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void flush_output() { require_written(std::fflush(stdout) == 0); }

void print_error(std::string_view text) {
  const std::scoped_lock lock(status_mutex);
  clear_status();
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void print_failure(std::string_view message) { print_error("gfc: error: " + printable(message) + "\n"); }

bool is_terminal(Stream stream) {
  return os::is_terminal(stream == Stream::output ? os::standard_output : os::standard_error) &&
         environment("TERM") != "dumb";
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool wants_colour(Stream stream) { return is_terminal(stream) && environment("NO_COLOR").empty(); }

void show_status(std::string_view text) {
  const std::scoped_lock lock(status_mutex);
  clear_status();
  std::fwrite(text.data(), 1, text.size(), stderr);
  status_width = width_of(text);
}

std::optional<std::string> read_line() {
  constexpr std::size_t longest_line = 256;
  std::string line;
  int c = std::getchar();
  if (c == EOF) return std::nullopt;
  for (; c != EOF && c != '\n'; c = std::getchar()) {
    if (c != '\r' && line.size() < longest_line) line += static_cast<char>(c);
  }
  return line;
}

std::string read_input() {
  std::string text;
  for (int c = std::getchar(); c != EOF; c = std::getchar()) text += static_cast<char>(c);
  return text;
}

bool is_input_echoed() { return os::is_terminal(os::standard_input); }

}  // namespace gfc::driver
