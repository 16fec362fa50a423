#include "driver/console.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>
#include <unistd.h>

#include "base/failure.h"
#include "base/text.h"

namespace gfc::driver {
namespace {

void require_written(bool written) {
  if (!written) throw Failure("cannot write the output: " + lower_case(std::generic_category().message(errno)));
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void print(std::string_view text) { require_written(std::fwrite(text.data(), 1, text.size(), stdout) == text.size()); }

void flush_output() { require_written(std::fflush(stdout) == 0); }

void print_error(std::string_view text) {
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void print_failure(std::string_view message) { print_error("gfc: error: " + printable(message) + "\n"); }

bool wants_colour(Stream stream) {
  return isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) != 0 && environment("NO_COLOR").empty() &&
         environment("TERM") != "dumb";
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

bool is_input_echoed() { return isatty(STDIN_FILENO) != 0; }

}  // namespace gfc::driver
