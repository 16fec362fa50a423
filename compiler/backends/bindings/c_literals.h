#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Spells values and the author's text in C, for headers and for the C back end.
namespace gfc::ir {

/// Each byte, as it stands in a string or character literal.
std::vector<std::string> escaped_characters(std::string_view text);
std::string c_string(std::string_view text);
/// The number must be finite.
std::string c_float(float number);
/// A whole comment, which nothing in the text can end early.
std::string c_comment(std::string_view text);

}  // namespace gfc::ir
