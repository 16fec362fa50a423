#include <algorithm>
#include <charconv>

#include "languages/film/codes.h"
#include "languages/film/translation/po_file.h"
#include "support/text.h"

namespace gfc::film {
namespace {

/// Takes an escape of C, after its backslash, from the front of `rest`.
std::optional<char> take_escape(std::string_view& rest) {
  constexpr std::string_view letters = "abfnrtv\\\"", meanings = "\a\b\f\n\r\t\v\\\"";
  if (const std::size_t found = rest.empty() ? letters.size() : letters.find(rest.front()); found < letters.size()) {
    rest.remove_prefix(1);
    return meanings[found];
  }
  const bool is_hexadecimal = rest.starts_with('x');
  const std::string_view digits = is_hexadecimal ? rest.substr(1, 2) : rest.substr(0, 3);
  unsigned char byte = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), byte, is_hexadecimal ? 16 : 8);
  if (error != std::errc() || byte == 0) return std::nullopt;
  rest.remove_prefix(end - rest.data());
  return static_cast<char>(byte);
}

class PoReader {
 public:
  PoReader(const SourceFile& file, Diagnostics& diagnostics) : file_(file), diagnostics_(diagnostics) {}

  /// After a mistake it gives nothing, since what follows cannot be told apart.
  std::vector<PoEntry> read() {
    for (std::uint32_t number = 1; number <= file_.line_count(); ++number) {
      if (!read_line(trimmed(file_.line(number).text()))) return {};
    }
    return finish_entry() ? std::move(entries_) : std::vector<PoEntry>();
  }

 private:
  /// In the order in which an entry has them.
  enum class Field { none, context, original, plural, translation, other_plural_translation };

  bool wrong(Span place, std::string_view message) {
    diagnostics_.report(codes::film::syntax, place, "{}", message);
    return false;
  }

  bool finish_entry() {
    if (field_ == Field::none) return true;
    if (field_ < Field::translation) return wrong(keyword_, "this entry has no `msgstr`");
    entry_.translation = well_formed(entry_.translation);
    if (!entry_.original.value.empty()) entries_.push_back(entry_);
    entry_ = {};
    field_ = Field::none;
    return true;
  }

  bool read_line(std::string_view line) {
    if (line.starts_with('#')) {
      if (field_ >= Field::translation) finish_entry();
      // Flags above an obsolete entry are that entry's.
      if (line.starts_with("#~")) entry_.is_fuzzy = false;
      if (line.starts_with("#|")) read_previous(trimmed(line.substr(2)));
      if (line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos) entry_.is_fuzzy = true;
      return true;
    }
    while (!line.empty() && !line.starts_with('#')) {
      if (!(line.starts_with('"') ? read_string(line) : read_keyword(line))) return false;
      line = trimmed(line);
    }
    return true;
  }

  /// It is a comment, so nothing in it is a mistake.
  void read_previous(std::string_view line) {
    if (!line.starts_with('"')) is_in_previous_original_ = line.starts_with("msgid ");
    if (is_in_previous_original_ && line.ends_with('"') && line.find('"') + 1 != line.size())
      entry_.previous_original += unquote(line.substr(line.find('"')), "nt");
  }

  bool read_keyword(std::string_view& rest) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\""));
    const Span span = file_.whole().of(word);
    const Field field = word == "msgctxt"                         ? Field::context
                        : word == "msgid"                         ? Field::original
                        : word == "msgid_plural"                  ? Field::plural
                        : word == "msgstr" || word == "msgstr[0]" ? Field::translation
                        : word.starts_with("msgstr[")             ? Field::other_plural_translation
                                                                  : Field::none;
    if (field == Field::none) {
      return wrong(span, field_ == Field::none
                             ? "expected `msgctxt`, `msgid` or a comment"
                             : R"(expected text in straight quotes; within those, write a quote as `\"`)");
    }
    if (field <= Field::original && field_ >= field && !finish_entry()) return false;
    if (field > Field::original &&
        (field_ < Field::original || (field_ >= field && field != Field::other_plural_translation)))
      return wrong(span, "this needs a `msgid` of its own above it");
    field_ = field;
    keyword_ = span;
    rest.remove_prefix(word.size());
    return true;
  }

  bool read_string(std::string_view& rest) {
    const Span start = file_.whole().of(rest);
    if (field_ == Field::none) return wrong(start, "expected `msgctxt`, `msgid` or a comment");
    std::string text;
    for (rest.remove_prefix(1); !rest.starts_with('"');) {
      if (rest.empty()) return wrong(start, "this has no closing quote");
      const Span here = file_.whole().of(rest.substr(0, 1));
      rest.remove_prefix(1);
      const std::optional<char> byte = here.text() == "\\" ? take_escape(rest) : here.text().front();
      if (!byte) return wrong(here, R"(this starts no escape of a PO file; write a backslash as `\\`)");
      text += *byte;
    }
    rest.remove_prefix(1);
    if (field_ == Field::context) entry_.context += text;
    if (field_ == Field::translation) entry_.translation += text;
    if (field_ == Field::original) {
      entry_.original.value += text;
      entry_.original.span = keyword_.through(file_.whole().of(rest).at_start());
    }
    return true;
  }

  const SourceFile& file_;
  Diagnostics& diagnostics_;
  std::vector<PoEntry> entries_;
  PoEntry entry_;
  Field field_ = Field::none;
  Span keyword_;
  bool is_in_previous_original_ = false;
};

}  // namespace

std::vector<PoEntry> read_po(const SourceFile& file, Diagnostics& diagnostics) {
  return PoReader(file, diagnostics).read();
}

}  // namespace gfc::film
