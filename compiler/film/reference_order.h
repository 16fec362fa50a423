#pragma once

#include <string_view>

namespace gfc::film {

/// The order in which KiCad lists the parts of one sheet: by character, but with runs of digits compared as numbers, so
/// that `SC2` comes before `SC10`. Both references are in upper case. Those that differ only in leading zeros go by
/// their text, which makes the order total.
bool is_earlier_reference(std::string_view left, std::string_view right);

}  // namespace gfc::film
