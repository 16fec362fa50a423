#pragma once

#include <string_view>

#include "core/code.h"

/// The manual's text about each diagnostic, for `gfc explain`, SARIF reports and the language server.
namespace gfc {

/// The code's section of docs/diagnostics/, in Markdown and without its heading. Empty if it has none.
std::string_view explanation_of(const Code& code);
/// Its first paragraph, on one line.
std::string introduction_to(const Code& code);
/// Its first sentence.
std::string summary_of(const Code& code);
/// "error", "warning" or "off by default".
std::string_view level_words(const Code& code);
/// The whole section, as a page of its own.
std::string explanation_page(const Code& code);

}  // namespace gfc
