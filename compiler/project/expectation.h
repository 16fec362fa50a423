#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "project/directives.h"

namespace gfc {

namespace codes {
inline const Code malformed_expectation{"gfc/malformed-expectation", Severity::warning};
inline const Code failed_expectation{"gfc/failed-expectation", Severity::error};
}  // namespace codes

inline constexpr std::string_view expectation_arrow = "=>";

/// `gfc: test ARGUMENTS => PATH RELATION VALUE`.
struct Expectation {
  /// `[*]`.
  struct Every {};
  struct Step {
    /// A key; an index, which counts from the end if it is negative; or every element.
    std::variant<std::string, std::int64_t, Every> selector;
    Span span;
  };
  enum class Relation { equal, unequal, less, at_most, greater, at_least, near, contains, lacks };

  std::vector<std::string> arguments;
  Span arguments_span;
  std::vector<Step> path;
  Span path_span;
  Relation relation = Relation::equal;
  /// Valid JSON, and a number where the relation is one of order.
  std::string value;
  /// From the path to the value.
  Span claim;
};

/// Whether the file's language lets it hold `gfc: test` comments.
bool can_have_expectations(const SourceFile& file);

/// Gives nothing after a diagnostic.
std::optional<Expectation> read_expectation(const Directive& test, Diagnostics& diagnostics);

}  // namespace gfc
