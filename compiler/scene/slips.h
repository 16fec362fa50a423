#pragma once

#include <span>

#include "base/diagnostics.h"
#include "scene/schema.h"
#include "scene/syntax.h"

/// Mistakes in a line's punctuation, and their fixes.
namespace gfc::scene {

/// An item with the comma that joins it to its line: what to remove, to be rid of it.
Span with_comma(Span item);

/// Where `text` runs on into another item of the line, the place for the comma between them.
std::optional<Span> missing_comma(Span text, const LineSchema& line);

/// Asks whether the comma is missing, and offers it.
void suggest_comma(Diagnostic& diagnostic, Span place);

/// Joins a vector that has lost its opening brace, and so fell apart at its commas, into the first of these items.
/// Gives how many it took.
std::size_t rejoin_vector(std::span<const syntax::Item> items, syntax::Item& joined);

/// Offers the braces that a vector lacks, or has the wrong kind of, where that alone keeps it from being read.
void suggest_braces(Diagnostic& diagnostic, const KeySchema& key);

}  // namespace gfc::scene
