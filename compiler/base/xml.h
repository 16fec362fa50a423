#pragma once

#include <string>
#include <string_view>

namespace gfc {

/// For an element's text or an attribute. What XML 1.0 cannot hold in any form, such as most control characters, is
/// replaced.
std::string xml_escaped(std::string_view text);

}  // namespace gfc
