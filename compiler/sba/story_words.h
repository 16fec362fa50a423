#pragma once

#include <string>
#include <vector>

#include "base/source.h"

namespace gfc::sba {

struct Word {
  /// As a plain name.
  std::string text;
  Span span;
};

/// The words of each sentence, without punctuation. None is empty. A sentence ends at `.`, `!`, `?` or `;`, at an empty
/// line, and at a line end before a capital letter.
std::vector<std::vector<Word>> split_story(const SourceFile& story);

}  // namespace gfc::sba
