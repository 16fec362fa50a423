#pragma once

#include <optional>
#include <span>

#include "base/diagnostics.h"

/// Applying edits, which are of one file, in order, and do not overlap.
namespace gfc {

std::string edited_text(std::string_view text, std::span<const Edit> edits);

/// `bytes` are what the edits' file was decoded from. Each that no edit covers stays, and new text takes their
/// encoding. Gives nothing where the result would not decode to the edited text, as when Windows-1252 lacks a
/// character.
std::optional<std::string> edited_bytes(std::string_view bytes, std::span<const Edit> edits);

}  // namespace gfc
