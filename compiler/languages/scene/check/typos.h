#pragma once

#include <span>

#include "core/diagnostics.h"
#include "languages/scene/model.h"
#include "languages/scene/syntax/syntax.h"

/// Mistakes in a line's punctuation, and their fixes.
namespace gfc::scene {

/// An item with the comma that joins it to its line: what to remove, to be rid of it.
Span with_comma(Span item);

/// Where a key is two items run together, or a value runs on into the next item: what a comma should replace.
std::optional<Span> comma_within_key(Span key, const LineSchema& line);
std::optional<Span> comma_within_value(Span value, const LineSchema& line);

/// Asks whether the comma is missing, and offers it.
void suggest_comma(Diagnostic& diagnostic, Span place);

/// Joins a vector that has lost its opening brace, and so fell apart at its commas, into the first of these items.
/// Gives how many it took.
std::size_t rejoin_vector(std::span<const syntax::Item> items, syntax::Item& joined);

/// Offers the braces or commas that a vector lacks, where that alone keeps it from being read.
void suggest_braces(Diagnostic& diagnostic, const KeySchema& key);

/// Whether a repair differs from the text in more than spaces and punctuation, as `1` does from `1O5`.
bool loses_something(std::string_view text, std::string_view repair);

/// Whether a vector, as it is written, is longer than its key takes.
bool has_too_many_numbers(Span vector, const KeySchema& key);
/// For a key that takes any count of numbers, where decimal commas would otherwise pass unseen.
void warn_of_split_numbers(Span written, const KeySchema& key, const Value& value, Diagnostics& diagnostics);

}  // namespace gfc::scene
