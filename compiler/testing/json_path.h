#pragma once

#include <span>

#include "project/expectation.h"
#include "support/json.h"

/// Finds the part of a run's JSON that an expectation is about.
namespace gfc::testing {

struct Selection {
  Json value;
  /// The value is the list of all that a `[*]` has led to. Several `[*]` still give one flat list.
  bool is_gathered = false;
};

/// Gives nothing after a diagnostic. After a `[*]`, a step leaves out the values in which it finds nothing, but it must
/// find something in one of them: otherwise a misspelt key would give an empty list, which lacks everything.
std::optional<Selection> follow_path(const Expectation& expectation, const Json& document, Diagnostics& diagnostics);

/// A value on one line, cut short enough for a message.
std::string json_excerpt(const Json& value);

/// Ends the message of a diagnostic about a key that none of `objects` has, with the key that was probably meant, or
/// else with those that there are.
void explain_missing_key(const std::string& key, std::span<const Json* const> objects, Diagnostic& diagnostic);

}  // namespace gfc::testing
