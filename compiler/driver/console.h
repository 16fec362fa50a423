#pragma once

#include <string_view>

namespace gfc::driver {

enum class Stream { output, error };

/// These two throw Failure where standard output cannot be written.
void print(std::string_view text);
void flush_output();

void print_error(std::string_view text);
bool wants_colour(Stream stream);

}  // namespace gfc::driver
