#include "sba/story_words.h"

#include <gfc/dictionary_rules.h>

#include "base/text.h"

namespace gfc::sba {
namespace {

bool ends_sentence(char32_t c) { return std::u32string_view(U".!?;…").find(c) != std::u32string_view::npos; }

bool ends_word(char32_t c) {
  const bool is_mark = std::u32string_view(U",:()\"“”„«»–—").find(c) != std::u32string_view::npos;
  return c <= ' ' || is_unusual_space(c) || is_mark || ends_sentence(c);
}

}  // namespace

std::vector<std::vector<Word>> split_story(const SourceFile& story) {
  std::vector<std::vector<Word>> sentences;
  bool has_ended = true;
  std::uint32_t last_line = 0;
  const auto add = [&](std::string_view written) {
    const Span span = story.whole().of(written);
    const std::uint32_t line = story.line_of(span.begin);
    const std::string_view initial = written.substr(0, first_code_point(written).size);
    if (has_ended || line > last_line + 1 || (line > last_line && initial != lower_case(initial)))
      sentences.emplace_back();
    sentences.back().push_back({runtime::sba::plain_name(written), span});
    has_ended = false;
    last_line = line;
  };

  const std::string_view text = story.text();
  std::size_t word_start = 0;
  for (std::size_t at = 0; at <= text.size();) {
    const auto [c, size] = at < text.size() ? first_code_point(text.substr(at)) : CodePoint{' ', 1};
    const std::size_t next = at + std::max(size, 1U);
    if (ends_word(c)) {
      if (word_start < at) add(text.substr(word_start, at - word_start));
      has_ended = has_ended || ends_sentence(c);
      word_start = next;
    }
    at = next;
  }
  return sentences;
}

}  // namespace gfc::sba
