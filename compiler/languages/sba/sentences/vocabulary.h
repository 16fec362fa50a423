#pragma once

#include "languages/sba/check/contents.h"

/// A dictionary's names, by the ways that a sentence can write them.
namespace gfc::sba {

struct Lexicon {
  /// "character", "verb" or "background".
  std::string_view kind;
  /// Each spoken form, with the dictionary's name for it.
  std::map<std::string, std::string, std::less<>> names;
  /// The bytes of the longest form.
  std::size_t longest = 0;
};

using Lexicons = std::vector<const Lexicon*>;

struct Vocabulary {
  explicit Vocabulary(const Contents& contents);

  Lexicon characters{"character"};
  Lexicon verbs{"verb"};
  Lexicon backgrounds{"background"};
};

/// The few names with a form most like this word, however unlike it is. The nearest is first.
std::vector<std::string> nearest_names(std::string_view word, const Lexicons& lexicons);

}  // namespace gfc::sba
