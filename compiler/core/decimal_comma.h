#pragma once

#include <optional>

#include "core/diagnostics.h"

/// Much of the world writes one and a half as `1,5`. Where a list has a fixed length, that makes it too long, and the
/// error only needs to name the cause. Where it has not, there is a warning.
namespace gfc {

namespace codes {
inline const Code decimal_comma{"gfc/decimal-comma", Severity::warning};
}  // namespace codes

inline constexpr std::string_view decimals_advice = "decimals follow a point, not a comma";

/// The first comma within or beside `text` that joins two whole numbers with no space, with those numbers. One in a
/// list that has no spaces at all, such as `1,2,3`, does not count.
std::optional<Span> find_decimal_comma(Span text);

/// Ends the message with the likely cause, if `text` has such a comma.
void mention_decimal_comma(Diagnostic& diagnostic, Span text);

/// For two neighbours in a list that would do as well with one element fewer.
void warn_of_decimal_comma(Span left, Span right, Diagnostics& diagnostics);

}  // namespace gfc
