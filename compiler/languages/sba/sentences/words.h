#pragma once

#include <string>
#include <vector>

#include "core/source.h"

/// English words, apart from any dictionary.
namespace gfc::sba {

struct Word {
  /// As `spoken` gives it.
  std::string text;
  Span span;
};

/// A name as a sentence has it: a plain name with single spaces, straight apostrophes and no punctuation.
std::string spoken(std::string_view name);

/// The words of each sentence. None is empty. A sentence ends at `.`, `!`, `?` or `;`, but not at the dot of `Mr.`; at
/// an empty line; and at a line end between a word that can end one and a capital letter.
std::vector<std::vector<Word>> split_story(const SourceFile& story);

enum class SmallWord {
  article,
  opener,
  form_of_be,
  auxiliary,
  preposition,
  /// Those prepositions that only a background can follow, those that suggest one, and those that need no noun.
  inward,
  locative,
  particle,
  negation,
  pronoun,
  conjunction,
  title,
};

bool is_a(SmallWord kind, std::string_view word);

}  // namespace gfc::sba
