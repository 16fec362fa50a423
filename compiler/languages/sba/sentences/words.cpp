#include "languages/sba/sentences/words.h"

#include <gfc/dictionary_rules.h>

#include "support/format.h"
#include "support/text.h"

namespace gfc::sba {
namespace {

bool ends_sentence(char32_t c) { return std::u32string_view(U".!?;…").find(c) != std::u32string_view::npos; }

bool ends_word(char32_t c) {
  const bool is_mark = std::u32string_view(U",:()\"“”„«»–—").find(c) != std::u32string_view::npos;
  return c <= ' ' || is_unusual_space(c) || is_mark || ends_sentence(c);
}

std::string_view words_of(SmallWord kind) {
  switch (kind) {
    case SmallWord::article: return " a an the some this that my your his her its our their ";
    case SmallWord::opener: return " and but so then next later finally suddenly meanwhile now ";
    case SmallWord::form_of_be: return " am is are was were be been being gets got ";
    case SmallWord::auxiliary: return " will would can could shall should must do does did has have had ";
    case SmallWord::preposition:
      return " about above across after against along around at away back behind below beside by down for from front in"
             " inside into near next of off on onto out outside over past through to top toward towards under up upon"
             " with within ";
    case SmallWord::inward: return " in inside within ";
    case SmallWord::locative: return " at by near on ";
    case SmallWord::particle:
      return " about across along around away back by down in inside off on out outside over past through up ";
    case SmallWord::negation: return " not never no cannot cant couldnt didnt doesnt dont isnt wasnt wont wouldnt ";
    case SmallWord::pronoun: return " i you he she it we they me him her us them himself herself itself ";
    case SmallWord::conjunction: return " and or but while because ";
    case SmallWord::title: return " mr mrs ms dr st ";
  }
  return {};
}

}  // namespace

bool is_a(SmallWord kind, std::string_view word) {
  if (kind == SmallWord::negation && word.ends_with("n't")) return true;
  return word.find(' ') == std::string_view::npos &&
         words_of(kind).find(formatted(" {} ", word)) != std::string_view::npos;
}

std::string spoken(std::string_view name) {
  const std::string plain = runtime::sba::plain_name(name);
  std::string words;
  for (std::string_view rest = plain; !rest.empty();) {
    const auto [c, size] = first_code_point(rest);
    if (!ends_word(c)) append_code_point(words, c == U'’' ? '\'' : c);
    if (ends_word(c) && !words.ends_with(' ')) words += ' ';
    rest.remove_prefix(std::max(size, 1U));
  }
  return std::string(trimmed(words));
}

std::vector<std::vector<Word>> split_story(const SourceFile& story) {
  std::vector<std::vector<Word>> sentences;
  bool has_ended = true;
  std::uint32_t last_line = 0;
  const auto add = [&](std::string_view written) {
    const Span span = story.whole().of(written);
    const std::uint32_t line = story.line_of(span.begin);
    const std::string_view initial = written.substr(0, first_code_point(written).size);
    const std::string_view before = has_ended ? std::string_view() : sentences.back().back().text;
    const bool can_have_ended = !is_a(SmallWord::article, before) &&
                                (!is_a(SmallWord::preposition, before) || is_a(SmallWord::particle, before));
    if (has_ended || line > last_line + 1 || (line > last_line && can_have_ended && initial != lower_case(initial)))
      sentences.emplace_back();
    sentences.back().push_back({spoken(written), span});
    has_ended = false;
    last_line = line;
  };

  const std::string_view text = story.text();
  std::size_t word_start = 0;
  for (std::size_t at = 0; at <= text.size();) {
    const auto [c, size] = at < text.size() ? first_code_point(text.substr(at)) : CodePoint{' ', 1};
    const std::size_t next = at + std::max(size, 1U);
    if (ends_word(c)) {
      const std::string_view word = text.substr(word_start, at - word_start);
      if (!word.empty()) add(word);
      has_ended = has_ended || (ends_sentence(c) && !(c == '.' && is_a(SmallWord::title, lower_case(word))));
      word_start = next;
    }
    at = next;
  }
  return sentences;
}

}  // namespace gfc::sba
