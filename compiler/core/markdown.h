#pragma once

#include <string>
#include <string_view>

#include "core/source.h"

/// The author's text, for the Markdown that an editor shows.
namespace gfc::markdown {

/// Shown as it is written, but for what it has in `backticks`, which is shown as code.
std::string text(std::string_view written);
std::string code(std::string_view written);
std::string code_block(std::string_view written, std::string_view language);
/// Undoes `text`, for an editor that shows no Markdown.
std::string plain(std::string_view markdown);

/// The line comments just above the line of `place`, without their marks, and without those that are meant for gfc.
std::string comment_above(Span place);

}  // namespace gfc::markdown
