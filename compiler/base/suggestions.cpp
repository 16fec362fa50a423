#include "base/suggestions.h"

#include <algorithm>
#include <ranges>

#include "base/format.h"
#include "base/text.h"

namespace gfc {

std::optional<Cursor> Cursor::at(Span place, TokenRun tokens, const Index& index, Context& context) {
  using enum Token::Kind;
  Cursor cursor{place, false, {}, tokens, index, context};
  for (const Token& token : tokens) {
    if (token.span.begin >= place.begin) break;
    const bool is_touched = place.begin <= token.span.end;
    if (token.kind == comment) {
      const bool is_closed = token.text().starts_with("/*") && token.text().ends_with("*/");
      if (place.begin < token.span.end || (is_touched && !is_closed)) return std::nullopt;
    } else if (is_touched && token.kind != punctuation && token.kind != line_end) {
      cursor.is_in_string = token.kind == string;
      cursor.typed.begin = token.span.begin + (cursor.is_in_string ? first_code_point(token.text()).size : 0);
    } else {
      cursor.before.push_back(token);
    }
  }
  return cursor;
}

TokenRun Cursor::line() const {
  return {std::ranges::find(std::views::reverse(before), Token::Kind::line_end, &Token::kind).base(), before.end()};
}

std::string_view Cursor::rest_of_line() const {
  const std::string_view rest = file().text().substr(typed.end);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

void Signature::add_parameter(std::string_view separator, std::string_view text, std::string meaning) {
  label += separator;
  parameters.push_back({label.size(), label.size() + text.size(), std::move(meaning)});
  label += text;
}

std::string snippet_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '$' || c == '}' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string placeholder(std::size_t number, std::string_view name) {
  return formatted("${{{}:{}}}", number, snippet_text(name));
}

}  // namespace gfc
