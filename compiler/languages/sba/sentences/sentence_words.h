#pragma once

#include <algorithm>
#include <span>

#include "languages/sba/sentences/vocabulary.h"
#include "languages/sba/sentences/words.h"

namespace gfc::sba {

/// One sentence's words, and what the dictionary makes of them. An index past the last word has an empty one.
class SentenceWords {
 public:
  struct Match {
    std::string name;
    /// The index of the word after it.
    std::size_t end;
  };

  SentenceWords(std::span<const Word> words, const Vocabulary& known) : vocabulary(known), words_(words) {}

  std::size_t size() const { return words_.size(); }
  std::string_view operator[](std::size_t index) const {
    return index < size() ? std::string_view(words_[index].text) : "";
  }
  Span span(std::size_t index) const { return words_[std::min(index, size() - 1)].span; }

  /// The longest that starts at this word.
  std::optional<Match> match(const Lexicon& lexicon, std::size_t start) const {
    std::optional<Match> longest;
    std::string phrase;
    for (std::size_t i = start; i < size() && phrase.size() < lexicon.longest; ++i) {
      phrase.append(i == start ? "" : " ").append(words_[i].text);
      if (const auto found = lexicon.names.find(phrase); found != lexicon.names.end()) longest = {found->second, i + 1};
    }
    return longest;
  }

  /// `her` is an article only before a noun.
  std::size_t after_article(std::size_t index) const {
    const bool stands_alone = is_a(SmallWord::pronoun, (*this)[index]) &&
                              (index + 1 == size() || is_a(SmallWord::preposition, (*this)[index + 1]));
    return index + (is_a(SmallWord::article, (*this)[index]) && !stands_alone ? 1 : 0);
  }

  std::optional<Match> noun(const Lexicon& lexicon, std::size_t start) const {
    const auto found = match(lexicon, after_article(start));
    return found ? found : match(lexicon, start);
  }

  bool starts_noun(std::size_t index) const {
    return noun(vocabulary.characters, index) || noun(vocabulary.backgrounds, index);
  }

  std::size_t after_prepositions(std::size_t index) const {
    while (is_a(SmallWord::preposition, (*this)[index]) && !starts_noun(index)) ++index;
    return index;
  }

  const Vocabulary& vocabulary;

 private:
  std::span<const Word> words_;
};

}  // namespace gfc::sba
