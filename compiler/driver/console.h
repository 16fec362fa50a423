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
bool wants_colour(Stream stream);

/// A line of standard input without its end, cut short if it is very long. Nothing once the input is over.
std::optional<std::string> read_line();
/// Whether a terminal shows the input as it is typed.
bool is_input_echoed();

}  // namespace gfc::driver
