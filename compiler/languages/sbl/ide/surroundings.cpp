#include "languages/sbl/ide/surroundings.h"

#include <algorithm>
#include <ranges>

#include "core/diagnostics.h"
#include "core/span_parts.h"
#include "languages/sbl/ide/open_calls.h"
#include "languages/sbl/syntax/spellings.h"
#include "support/format.h"

namespace gfc::sbl {
namespace {

bool has_indentation(const SourceFile& file) {
  return std::ranges::any_of(std::views::iota(1U, file.line_count() + 1),
                             [&](std::uint32_t line) { return !indentation_at(file.line(line)).empty(); });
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
  if (!has_indentation(cursor_.file())) return;
  std::vector<std::size_t> open;
  Span blanks;
  bool is_after_line_end = true;
  for (const Token& token : cursor_.tokens) {
    if (token.kind == Token::Kind::comment) continue;
    const bool starts_line = is_after_line_end && token.kind != Token::Kind::line_end;
    is_after_line_end = token.kind == Token::Kind::line_end;
    if (starts_line) blanks = indentation_at(token.span);
    // An editor may indent the line that is being typed only later.
    const bool can_close = starts_line && (token.span.begin != cursor_.typed.begin || cursor_.typed.empty());
    const std::size_t indentation = blanks.text().size() + (token.is("}") ? 1 : 0);
    for (; can_close && missing_at_end_ > 0 && !open.empty() && indentation <= open.back(); --missing_at_end_) {
      missing_braces_.push_back(blanks.begin);
      open.pop_back();
    }
    if (token.is("{")) open.push_back(blanks.text().size());
    if (token.is("}") && !open.empty()) open.pop_back();
  }
}

void Surroundings::follow(TokenRun rest) {
  const Token& token = rest.front();
  Tokens& statement = open_.back().statement;
  if (token.is("{")) {
    open_.push_back({block_opened_here()});
  } else if (token.is("}")) {
    const bool is_outcome = block() == Block::outcome;
    if (open_.size() > 1) open_.pop_back();
    if (is_outcome) {
      open_.back().statement.push_back(token);
    } else {
      open_.back().statement.clear();
    }
  } else if (token.kind == Token::Kind::line_end) {
    const bool goes_on = !statement.empty() &&
                         (wants_more(statement.back()) || (rest.size() > 1 && is_among(rest[1].text(), {"{", "else"})));
    if (!goes_on) statement.clear();
  } else if (ends_statement(token)) {
    statement.clear();
  } else {
    std::size_t& square_brackets = open_.back().square_brackets;
    if (statement.empty()) square_brackets = 0;
    if (token.is("[")) ++square_brackets;
    if (token.is("]") && square_brackets > 0) --square_brackets;
    statement.push_back(token);
  }
}

bool Surroundings::ends_statement(const Token& token) const {
  const bool ends_field = block() == Block::structure && token.is(",") && !open_parenthesis(statement());
  return (token.is(";") || ends_field) && open_.back().square_brackets == 0;
}

bool Surroundings::awaits_outcome() const {
  const TokenRun head = statement();
  for (std::size_t i = head.size(); i-- > 0;) {
    if (head[i].is("}")) break;
    const bool is_statement = block() != Block::outcome && i == (head.front().is("else") ? 1 : 0);
    if (head[i].is("if") ? !is_statement : head[i].is("else") && i > 0) return true;
  }
  return false;
}

Surroundings::Block Surroundings::block_opened_here() const {
  if (awaits_outcome()) return Block::outcome;
  const TokenRun head = statement();
  const auto starts_with = [&](std::string_view keyword) { return !head.empty() && head.front().is(keyword); };
  if (starts_with("match") || starts_with("choose")) return Block::arms;
  if (starts_with("defer")) return Block::deferred;
  if (is_among_members() && starts_with("group")) return Block::group;
  if (is_among_members() && (starts_with("state") || starts_with("start") || starts_with("final"))) return Block::state;
  if (block() != Block::file) return Block::code;
  if (starts_with("monster")) return Block::monster;
  if (starts_with("struct")) return Block::structure;
  return starts_with("enum") ? Block::enumeration : starts_with("test") ? Block::test : Block::code;
}

bool Surroundings::is_in_defer() const { return std::ranges::count(open_, Block::deferred, &Open::block) != 0; }

TokenRun Surroundings::before_conditional() const {
  for (std::size_t depth = open_.size() - 1; open_[depth].block == Block::outcome; --depth) {
    const TokenRun head = statement_in(open_[depth - 1]);
    std::size_t end = head.size();
    while (end > 0 && !(head[end - 1].is("if") && (end == 1 || !head[end - 2].is("else")))) --end;
    if (end > 1) return head.first(end - 1);
  }
  return {};
}

TokenRun Surroundings::statement_in(const Open& open) {
  const Tokens& all = open.statement;
  return {std::ranges::find(std::views::reverse(all), "=>", &Token::text).base(), all.end()};
}

Surroundings::Repaired Surroundings::repaired() const {
  const auto holds_statements = [](const Open& each) {
    return each.block != Block::arms && each.block != Block::enumeration && each.block != Block::outcome;
  };
  const auto home = std::find_if(open_.rbegin(), open_.rend(), holds_statements);
  const Span start = (home->statement.empty() ? cursor_.typed : home->statement.front().span).at_start();
  std::vector<Edit> edits;
  edits.reserve(missing_braces_.size() + open_.size());
  for (const std::uint32_t offset : missing_braces_) edits.push_back({{start.file, offset, offset}, "}\n"});
  // A race is not whole until its second branch has been typed.
  for (const Open& outer : std::ranges::subrange(home + 1, open_.rend())) {
    if (!outer.statement.empty() && is_among(outer.statement.back().text(), {"race", "together"}))
      edits.push_back({outer.statement.back().span, "loop"});
  }
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
  std::size_t statement = start.begin;
  for (const Edit& edit : edits) {
    if (edit.span.end <= start.begin) statement = statement + edit.text.size() - edit.span.text().size();
  }
  return {formatted("{}\n{}", edited_text(cursor_.file().text(), edits), std::string(missing_at_end_, '}')),
          static_cast<std::uint32_t>(statement)};
}

}  // namespace gfc::sbl
