#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gfc::driver {

enum class Stream { output, error };

/// These two throw Failure where standard output cannot be written.
void print(std::string_view text);
void flush_output();

void print_error(std::string_view text);
/// "gfc: error: …", on a line of its own.
void print_failure(std::string_view message);
/// Whether it is one that can move its cursor.
bool is_terminal(Stream stream);
bool wants_colour(Stream stream);

/// Shows a line on standard error, in place of the last such, until something else is printed. Any thread may call it.
void show_status(std::string_view text);

/// While one exists, what would be printed is kept in it instead. They nest.
class Capture {
 public:
  /// Printing more than `most_bytes` throws Failure.
  explicit Capture(std::size_t most_bytes);
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture();

  void add(Stream stream, std::string_view text);
  const std::string& output() const { return output_; }
  const std::string& errors() const { return errors_; }

 private:
  Capture* outer_;
  std::size_t most_bytes_;
  std::string output_;
  std::string errors_;
};

/// A line of standard input without its end, cut short if it is very long. Nothing once the input is over.
std::optional<std::string> read_line();
/// All that is left of standard input.
std::string read_input();
/// Whether a terminal shows the input as it is typed.
bool is_input_echoed();

}  // namespace gfc::driver
