#pragma once

#include <string>
#include <string_view>

namespace gfc::engine {

/// A field of RFC 4180, in quotes unless it is one plain word. Where a spreadsheet would take the text for a formula, a
/// number, a date or a truth value, an apostrophe goes before it. So does one before an apostrophe, so that a reader
/// can always take one off.
std::string csv_text(std::string_view text);

}  // namespace gfc::engine
