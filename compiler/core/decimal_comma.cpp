#include "core/decimal_comma.h"

#include <algorithm>

#include "support/text.h"

namespace gfc {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view openers = " \t\r\n([{=:+-*/<>\xA0";

std::optional<Span> number_around(const SourceFile& file, std::size_t comma) {
  const std::string_view text = file.text();
  const std::size_t begin = text.substr(0, comma).find_last_not_of(digits) + 1;
  const std::size_t end = std::min(text.find_first_not_of(digits, comma + 1), text.size());
  if (begin == comma || end == comma + 1) return std::nullopt;
  const bool starts_number = begin == 0 || openers.find(text[begin - 1]) != std::string_view::npos;
  const std::string_view rest = text.substr(end);
  const bool goes_on =
      rest.starts_with('.') || (rest.starts_with(',') && rest.find_first_not_of(" \t\r\n\xC2", 1) == 1);
  return starts_number && !goes_on ? std::optional(file.whole().of(text.substr(begin, end - begin))) : std::nullopt;
}

std::string with_mark(Span number, std::string_view mark) {
  return std::string(number.text()).replace(number.text().find(','), 1, mark);
}

}  // namespace

std::optional<Span> find_decimal_comma(Span text) {
  const std::string_view within = text.file->text().substr(0, text.end + 1);
  for (std::size_t comma = within.find(',', std::max(text.begin, 1U) - 1); comma != std::string_view::npos;
       comma = within.find(',', comma + 1)) {
    if (const auto number = number_around(*text.file, comma)) return number;
  }
  return std::nullopt;
}

void mention_decimal_comma(Diagnostic& diagnostic, Span text) {
  if (const auto number = find_decimal_comma(text))
    diagnostic.message += formatted("; the comma in `{}` is no decimal point", excerpt(number->text()));
}

void warn_of_decimal_comma(Span left, Span right, Diagnostics& diagnostics) {
  if (left.end + 1 != right.begin) return;
  const auto number = find_decimal_comma({left.file, left.end, right.begin});
  if (!number) return;
  const std::string one = with_mark(*number, "."), two = with_mark(*number, ", ");
  diagnostics
      .report(codes::decimal_comma, *number, "`{}` is read as two numbers; write `{}` for one, or `{}` for two",
              excerpt(number->text()), excerpt(one), excerpt(two))
      .guess(formatted("write `{}`", excerpt(one)), *number, one)
      .guess(formatted("write `{}`", excerpt(two)), *number, two);
}

}  // namespace gfc
