#pragma once

#include "project/project.h"
#include "support/scratch.h"

/// Sources as the file tests and the manual write them.
namespace gfc::test {

/// Writes out `«3 × text»`, with `‹n›` for the count and `⏎` for a line end, and turns `␀` into a NUL.
std::string expanded(std::string_view text);
/// A real PNG for the line `(a picture)`, a real WAV for `(a sound)` or `(a clip)`, and any other text as it is.
std::string with_media(std::string text);
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::vector<std::string> lines_of(std::string_view text);

/// A fenced block of Markdown, which opens with its language and perhaps a file's name.
struct Fenced {
  std::string language;
  std::string file;
  std::string text;
};
std::vector<Fenced> fenced_blocks(std::string_view markdown);

/// What `gfc check` finds in a folder, and, if asked, what `gfc test` then finds, or for a file without tests, `gfc
/// run`. Whatever has no errors is also emitted, and its IR verified. A `story.txt` is read as `gfc animate` would.
std::vector<Diagnostic> diagnose(Project& project, const Path& folder, bool also_run);

}  // namespace gfc::test
