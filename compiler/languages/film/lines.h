#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/index.h"
#include "core/tokens.h"
#include "languages/film/kinds.h"

/// What each value on a line of AXI or MLF stands for. This goes by position alone, so it also holds for a line that
/// is half typed.
namespace gfc::film {

enum class Dialect { axi, master_list };

struct Slot {
  /// A subject is the tag of the record itself, and a link may also be START, END or open.
  enum class Holds { subject, tag, count, link, number, voice, clip, source, text, type, rule };

  std::string_view name;
  Holds holds;
  std::string_view meaning;
  /// For a score, its index in a profile. The points come after the last of those.
  std::optional<std::size_t> score;

  bool takes_string() const {
    return holds == Holds::voice || holds == Holds::clip || holds == Holds::source || holds == Holds::text;
  }
};

struct LineForm {
  /// Empty for a line of values alone.
  std::string_view keyword;
  std::string_view meaning;
  std::vector<Slot> slots;
  /// How many of the last slots can come again and again.
  std::size_t repeated = 0;
  /// For the first line of a record in AXI.
  std::optional<Kind> kind;

  /// Which slot a value fills; past the last where there is none.
  std::size_t slot_of(std::size_t value) const;
  const Slot* slot_for(std::size_t value) const;
  bool begins_record() const { return !slots.empty() && slots.front().holds == Slot::Holds::subject; }
  /// Whether it is about the whole film, and belongs to no record.
  bool is_heading() const { return keyword == "INCLUDE" || keyword == "TITLE"; }
  Symbol describe() const;
};

/// The forms that start with a keyword. `DATA` is not among them, since it depends on the record.
const std::vector<LineForm>& keyword_forms(Dialect dialect);
/// Null for a kind that has no data.
const LineForm* data_form(Kind kind);
const LineForm& segment_form();

/// What a string says. Nothing for one that is not closed, or for any other token.
std::optional<std::string> text_of(const Token& token);
/// The name in a score such as `brave+5`. Nothing for any other token.
std::optional<Span> name_of_score(const Token& token);

/// The tags that a master list need not declare.
std::span<const Symbol> special_tags();
/// For the word of a `TYPE` or a `RULE` line.
Symbol describe_word(const KindInfo& kind, std::string_view word);

struct FormedLine {
  /// Null for one that starts with no keyword of ours.
  const LineForm* form;
  /// Without the comment and the line end.
  TokenRun tokens;
  TokenRun values;
  /// Of the record that it belongs to, as far as that is known by the end of the line.
  std::optional<Kind> kind;
  bool is_in_record;
  bool is_in_controller;
};

/// The last is whatever follows the last line end, so there is at least one.
std::vector<FormedLine> read_lines(TokenRun tokens, Dialect dialect);

}  // namespace gfc::film
