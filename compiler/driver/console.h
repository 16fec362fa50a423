#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Standard input, output and error. Nothing outside the driver prints.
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
/// Empty if the variable is not set.
std::string_view environment(const char* name);

/// Shows a line on standard error, in place of the last such, until something else is printed. Any thread may call it.
void show_status(std::string_view text);

/// A line of standard input without its end, cut short if it is very long. Nothing once the input is over.
std::optional<std::string> read_line();
/// All that is left of standard input.
std::string read_input();
/// Whether a terminal shows the input as it is typed.
bool is_input_echoed();

}  // namespace gfc::driver
