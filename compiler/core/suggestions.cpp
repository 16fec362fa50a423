#include "core/suggestions.h"

#include <algorithm>
#include <ranges>

#include "support/format.h"
#include "support/text.h"

namespace gfc {
namespace {

/// Whether what is typed just after it is no part of it.
bool is_closed(const Token& token) {
  const std::string_view text = token.text(), rest = text.substr(first_code_point(text).size);
  if (token.kind == Token::Kind::comment) return text.starts_with("/*") && rest.ends_with("*/");
  return token.kind == Token::Kind::string && (rest.ends_with('"') || rest.ends_with("”") || rest.ends_with("“"));
}

}  // namespace

std::optional<Cursor> Cursor::at(Span place, TokenRun tokens, const Index& index, Context& context) {
  using enum Token::Kind;
  Cursor cursor{place, false, {}, tokens, index, context};
  for (const Token& token : tokens) {
    if (token.span.begin >= place.begin) break;
    const bool is_within = place.begin < token.span.end || (place.begin == token.span.end && !is_closed(token));
    if (token.kind == comment) {
      if (is_within) return std::nullopt;
    } else if (is_within && token.kind != punctuation && token.kind != line_end) {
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

bool Cursor::has_room(std::string_view may_follow) const {
  const std::string_view rest = trimmed(rest_of_line());
  return rest.empty() || rest.starts_with('#') || rest.starts_with("//") ||
         may_follow.find(rest.front()) != std::string_view::npos;
}

void Signature::add_parameter(std::string_view separator, std::string_view text, std::string meaning) {
  label += separator;
  parameters.push_back({label.size(), label.size() + text.size(), std::move(meaning)});
  label += text;
}

void Signature::add_list(std::string_view brackets, const std::vector<std::string>& names) {
  label += brackets.front();
  for (const std::string& name : names) add_parameter(&name == names.data() ? "" : ", ", name);
  label += brackets.back();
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
