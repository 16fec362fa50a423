#include "sbl/surroundings.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/format.h"
#include "sbl/spellings.h"

namespace gfc::sbl {
namespace {

Span indentation_at(Span place) {
  const Span line = place.file->line(place.file->line_of(place.begin));
  return line.of(line.text().substr(0, line.text().find_first_not_of(" \t")));
}

/// After a `.` at the end of a line, the name is more likely missing than on the next.
bool wants_more(const Token& last) {
  return last.is("(") || last.is("[") || (is_operator(last.text()) && !last.is("."));
}

}  // namespace

Surroundings::Surroundings(const Cursor& cursor) : cursor_(cursor) {
  find_missing_braces();
  auto missing = missing_braces_.begin();
  const auto close_up_to = [&](std::uint32_t offset) {
    for (; missing != missing_braces_.end() && *missing <= offset; ++missing) {
      if (open_.size() > 1) open_.pop_back();
      open_.back().statement.clear();
    }
  };
  for (TokenRun rest = cursor.before; !rest.empty(); rest = rest.subspan(1)) {
    close_up_to(rest.front().span.begin);
    follow(rest);
  }
  close_up_to(cursor.typed.begin);
}

/// A block that lacks its `}` is taken to end where the text steps back to the indentation of its first line.
void Surroundings::find_missing_braces() {
  for (const Token& token : cursor_.tokens) {
    if (token.is("{")) ++missing_at_end_;
    if (token.is("}") && missing_at_end_ > 0) --missing_at_end_;
  }
  std::vector<std::size_t> indents;
  std::size_t indent = 0;
  bool starts_line = true;
  for (const Token& token : cursor_.tokens) {
    if (missing_at_end_ == 0) return;
    if (token.kind == Token::Kind::comment) continue;
    if (std::exchange(starts_line, token.kind == Token::Kind::line_end) && !starts_line) {
      const Span blanks = indentation_at(token.span);
      indent = blanks.text().size();
      for (; missing_at_end_ > 0 && !indents.empty() && indent < indents.back() + (token.is("}") ? 0 : 1);
           --missing_at_end_) {
        missing_braces_.push_back(blanks.begin);
        indents.pop_back();
      }
    }
    if (token.is("{")) indents.push_back(indent);
    if (token.is("}") && !indents.empty()) indents.pop_back();
  }
}

void Surroundings::follow(TokenRun rest) {
  const Token& token = rest.front();
  Tokens& statement = open_.back().statement;
  if (token.is("{")) {
    open_.push_back({block_opened_here()});
  } else if (token.is("}")) {
    if (open_.size() > 1) open_.pop_back();
    open_.back().statement.clear();
  } else if (token.kind == Token::Kind::line_end) {
    const bool goes_on = !statement.empty() && (wants_more(statement.back()) || (rest.size() > 1 && rest[1].is("{")));
    if (!goes_on) statement.clear();
  } else if (token.is(";") && open_.back().square_brackets == 0) {
    statement.clear();
  } else {
    std::size_t& square_brackets = open_.back().square_brackets;
    if (statement.empty()) square_brackets = 0;
    if (token.is("[")) ++square_brackets;
    if (token.is("]") && square_brackets > 0) --square_brackets;
    statement.push_back(token);
  }
}

Surroundings::Block Surroundings::block_opened_here() const {
  const TokenRun head = statement();
  const auto starts_with = [&](std::string_view keyword) { return !head.empty() && head.front().is(keyword); };
  if (starts_with("match") || starts_with("choose")) return Block::arms;
  if (block() == Block::monster && (starts_with("state") || starts_with("start") || starts_with("final")))
    return Block::state;
  if (block() != Block::file) return Block::code;
  if (starts_with("monster")) return Block::monster;
  return starts_with("enum") ? Block::enumeration : starts_with("test") ? Block::test : Block::code;
}

TokenRun Surroundings::statement() const {
  const Tokens& all = open_.back().statement;
  return {std::ranges::find(std::views::reverse(all), "=>", &Token::text).base(), all.end()};
}

std::string Surroundings::text_with(std::string_view expression) const {
  const Open& home = *std::ranges::find_if(std::views::reverse(open_), [](const Open& each) {
    return each.block != Block::arms && each.block != Block::enumeration;
  });
  const Span place = home.statement.empty() ? cursor_.typed : home.statement.front().span;
  const std::string probe = home.block == Block::file      ? formatted("fn {}() {{ {} }}", probe_name, expression)
                            : home.block == Block::monster ? formatted("when {} {{}}", expression)
                                                           : std::string(expression);
  std::multimap<std::uint32_t, std::string> insertions;
  for (const std::uint32_t offset : missing_braces_) insertions.emplace(offset, "}\n");
  insertions.emplace(place.begin, formatted("\n{}\n{}", probe, indentation_at(place).text()));

  const std::string_view whole = cursor_.file().text();
  std::string text;
  std::uint32_t copied = 0;
  for (const auto& [offset, inserted] : insertions) {
    text += whole.substr(copied, offset - copied);
    text += inserted;
    copied = offset;
  }
  return formatted("{}{}\n{}", text, whole.substr(copied), std::string(missing_at_end_, '}'));
}

}  // namespace gfc::sbl
