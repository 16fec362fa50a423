#include "project/expectation.h"

#include <algorithm>
#include <array>

#include "project/languages.h"
#include "support/json.h"
#include "support/limits.h"
#include "support/text.h"

namespace gfc {
namespace {

using Relation = Expectation::Relation;

/// Each comes before those that it starts with.
constexpr std::array<std::pair<std::string_view, Relation>, 7> relations{{{"==", Relation::equal},
                                                                          {"!=", Relation::unequal},
                                                                          {"<=", Relation::at_most},
                                                                          {">=", Relation::at_least},
                                                                          {"~=", Relation::near},
                                                                          {"<", Relation::less},
                                                                          {">", Relation::greater}}};

constexpr std::string_view contains_word = "contains";
constexpr std::string_view not_word = "not";

constexpr std::string_view typographic_minus = "−";

std::string with_plain_minus(std::string_view number) {
  return number.starts_with(typographic_minus) ? formatted("-{}", number.substr(typographic_minus.size()))
                                               : std::string(number);
}

/// Whether it takes any value, and not only numbers.
bool takes_any_value(Relation relation) {
  return relation == Relation::equal || relation == Relation::unequal || relation == Relation::contains ||
         relation == Relation::lacks;
}

bool is_numeric(const Json& value) {
  return value.is_number() || (value.is_array() && std::ranges::all_of(value, is_numeric));
}

/// Each method that gives false has reported why.
class ExpectationReader {
 public:
  ExpectationReader(const Directive& test, Diagnostics& diagnostics)
      : test_(test), rest_(test.rest.text()), diagnostics_(diagnostics) {}

  std::optional<Expectation> read() {
    if (is_possible() && read_arguments() && read_path() && read_relation() && read_value()) return std::move(result_);
    return std::nullopt;
  }

 private:
  template <typename... Arguments>
  bool wrong(Span span, fmt::format_string<const Arguments&...> message, const Arguments&... arguments) {
    diagnostics_.report(codes::malformed_expectation, span, message, arguments...);
    return false;
  }

  Span here() const { return test_.span.of(rest_.substr(0, 0)); }
  Span since(Span start) const { return start.through(here()); }
  /// From here to the next space.
  Span next_word() const { return test_.span.of(rest_.substr(0, rest_.find_first_of(" \t"))); }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  std::string_view take_character() {
    const std::string_view character = rest_.substr(0, std::max(first_code_point(rest_).size, 1U));
    rest_.remove_prefix(character.size());
    return character;
  }

  /// Takes the word and the spaces after it, unless it is only the start of a longer one.
  bool take_word(std::string_view word) {
    if (rest_.size() > word.size() && is_in_name(rest_[word.size()])) return false;
    if (!take(word)) return false;
    skip_spaces();
    return true;
  }

  bool at_space() const {
    return rest_.starts_with(' ') || rest_.starts_with('\t') ||
           (!rest_.empty() && is_unusual_space(first_code_point(rest_).value));
  }
  bool at_string() const { return rest_.starts_with('"') || rest_.starts_with("“"); }

  void skip_spaces() {
    while (at_space()) take_character();
  }

  /// With its quotes, of which the single kind knows no escapes.
  std::optional<std::string_view> take_quoted() {
    const Span start = here();
    const std::string_view open = take_character(), close = open == "“" ? "”" : open;
    while (!rest_.empty()) {
      const std::string_view character = take_character();
      if (character == close) return since(start).text();
      if (character == "\\" && open != "'" && !rest_.empty()) take_character();
    }
    wrong(since(start), "this has no closing quote");
    return std::nullopt;
  }

  bool is_possible() {
    if (!can_have_expectations(*test_.span.file))
      return wrong(test_.span, "only films, scenes, movies and scripts have expectations; SBL has `test` blocks");
    const std::string_view head = trimmed(test_.span.text().substr(0, test_.rest.begin - test_.span.begin));
    if (head.empty()) return wrong(test_.span, "an expectation stands on one line, which starts with `gfc: test`");
    const std::size_t colon = std::min(head.find(':'), head.size() - 1);
    if (same_ignoring_case(trimmed(head.substr(0, colon)), "gfc") && head[colon] == ':' &&
        same_ignoring_case(trimmed(head.substr(colon + 1)), "test"))
      return true;
    wrong(test_.span.of(head), "an expectation starts with `gfc: test`");
    const bool is_joined = test_.span.of(head).end == test_.rest.begin;
    diagnostics_.last().fix("write `gfc: test`", test_.span.of(head), is_joined ? "gfc: test " : "gfc: test");
    return false;
  }

  /// Quotes around a whole word go, as in a shell. Those within one stay, so `GetFlag("x")=1` needs no more.
  bool read_argument() {
    std::string& word = result_.arguments.emplace_back();
    while (!rest_.empty() && !at_space() && !rest_.starts_with(expectation_arrow)) {
      const bool starts_value = word.empty() || (word.starts_with("--") && word.find('=') == word.size() - 1);
      if (take("\\\"")) {
        word += '"';
      } else if (at_string() || (starts_value && rest_.starts_with('\''))) {
        const auto quoted = take_quoted();
        if (!quoted) return false;
        const std::string text =
            quoted->starts_with('\'') ? std::string(quoted->substr(1, quoted->size() - 2)) : unquote(*quoted);
        word += starts_value ? text : quote(text);
      } else {
        word += take_character();
      }
    }
    return true;
  }

  bool read_arguments() {
    result_.arguments_span = here();
    for (; !take(expectation_arrow); skip_spaces()) {
      if (rest_.empty())
        return wrong(test_.span, "an expectation needs `=>` before what it expects, as in `gfc: test => a.b == 1`");
      if (!read_argument()) return false;
      result_.arguments_span = since(result_.arguments_span);
    }
    skip_spaces();
    return true;
  }

  bool read_key() {
    const Span start = here();
    constexpr std::string_view marks = ".[]=!<>~\"";
    while (!rest_.empty() && !at_space() && marks.find(rest_.front()) == std::string_view::npos) take_character();
    if (since(start).empty()) return wrong(next_word(), "expected a key of the JSON here, as in `final.actor.x`");
    result_.path.push_back({std::string(since(start).text()), since(start)});
    return true;
  }

  bool read_subscript() {
    skip_spaces();
    const Span start = here();
    if (at_string()) {
      const auto quoted = take_quoted();
      if (!quoted) return false;
      result_.path.push_back({unquote(*quoted), since(start)});
    } else if (take("*")) {
      result_.path.push_back({Expectation::Every(), since(start)});
    } else {
      while (!rest_.empty() && !at_space() && !rest_.starts_with(']')) take_character();
      const auto index = parse_integer(with_plain_minus(since(start).text()));
      if (!index) {
        return wrong(since(start),
                     "an index is a whole number, such as 0 for the first or -1 for the last, or `*` for all");
      }
      result_.path.push_back({*index, since(start)});
    }
    skip_spaces();
    return take("]") || wrong(here(), "expected `]` here");
  }

  bool read_path() {
    const Span start = here();
    bool is_sound = take("[") ? read_subscript() : read_key();
    while (is_sound && (rest_.starts_with('.') || rest_.starts_with('[')))
      is_sound = take_character() == "." ? read_key() : read_subscript();
    result_.path_span = since(start);
    return is_sound;
  }

  bool read_negation() {
    result_.relation = Relation::lacks;
    if (take_word(contains_word)) return true;
    wrong(next_word(), "expected `contains` after `not`");
    diagnostics_.last().suggest({std::string(contains_word)});
    return false;
  }

  bool read_relation() {
    skip_spaces();
    if (take_word(not_word)) return read_negation();
    result_.relation = Relation::contains;
    if (take_word(contains_word)) return true;
    const std::string_view written = rest_.substr(0, rest_.find_first_not_of("=!<>~"));
    for (const auto& [spelling, relation] : relations) {
      result_.relation = relation;
      if (written == spelling) return take(spelling);
    }
    const Span span = written.empty() ? next_word() : test_.span.of(written);
    wrong(span, "expected `==`, `!=`, `<`, `<=`, `>`, `>=`, `~=`, `contains` or `not contains` after `{}`",
          excerpt(result_.path_span.text()));
    if (written == "=" || written == "===") diagnostics_.last().fix("write `==`", span, "==");
    if (take("!") && take_word(contains_word)) diagnostics_.last().fix("write `not contains`", span, "not ");
    if (written.empty()) diagnostics_.last().suggest({std::string(contains_word)});
    return false;
  }

  /// Takes all up to the end or a remark, and gives it with the spaces, quotes and signs that JSON takes.
  std::optional<std::string> take_json() {
    std::string json;
    while (!rest_.empty() && !rest_.starts_with('#') && !rest_.starts_with("//")) {
      if (at_string()) {
        const auto quoted = take_quoted();
        if (!quoted) return std::nullopt;
        json += parse_json(*quoted) ? std::string(*quoted) : json_line(unquote(*quoted, "nt"));
      } else {
        const bool is_space = at_space();
        const std::string character = with_plain_minus(take_character());
        json += is_space ? " " : character;
      }
    }
    return std::string(trimmed(json));
  }

  bool read_value() {
    skip_spaces();
    const Span start = here();
    std::optional<std::string> json = take_json();
    if (!json) return false;
    if (json->empty()) return wrong(start, "expected a value here");
    const Span span = test_.span.of(trimmed(since(start).text()));
    if (rest_.find(expectation_arrow) != std::string_view::npos)
      return wrong(test_.span.of(rest_), "each expectation needs a line of its own");
    if (const auto number = parse_number(*json); number && !parse_json(*json)) json = json_line(*number);

    bool is_too_deep = false;
    const auto note_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
      is_too_deep = is_too_deep || std::cmp_greater(depth, limits::nesting);
      return !is_too_deep;
    };
    const std::optional<Json> value = parse_json(*json, note_depth);
    if (is_too_deep) return wrong(span, "this is nested deeper than the limit of {} levels", limits::nesting);
    if (!value) return report_no_value(span);
    if (result_.relation == Relation::near && !is_numeric(*value))
      return wrong(span, "only numbers, and lists of them, can be nearly equal");
    const bool is_order = !takes_any_value(result_.relation) && result_.relation != Relation::near;
    if (is_order && !value->is_number()) return wrong(span, "only numbers are less or greater than each other");
    result_.value = std::move(*json);
    result_.claim = result_.path_span.through(span);
    return true;
  }

  bool report_no_value(Span span) {
    const std::string_view text = span.text();
    if (text.find(',') != std::string_view::npos && text.find_first_not_of("-0123456789,") == std::string_view::npos)
      return wrong(span, "a number's decimals follow a point, and a list stands in `[ ]`");
    wrong(span, "`{}` is not a number, a string in double quotes, `true`, `false`, `null` or other JSON",
          excerpt(text));
    const bool is_word = std::ranges::all_of(text, is_in_name);
    if (is_word && takes_any_value(result_.relation))
      diagnostics_.last().guess(formatted("write `{}`", excerpt(quote(text))), span, quote(text));
    return false;
  }

  const Directive& test_;
  std::string_view rest_;
  Diagnostics& diagnostics_;
  Expectation result_;
};

}  // namespace

bool can_have_expectations(const SourceFile& file) {
  const Language* language = language_of(file.path());
  return language == nullptr || language->takes_expectations(file.path());
}

std::optional<Expectation> read_expectation(const Directive& test, Diagnostics& diagnostics) {
  return ExpectationReader(test, diagnostics).read();
}

}  // namespace gfc
