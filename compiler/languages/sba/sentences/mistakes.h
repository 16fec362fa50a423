#pragma once

#include "languages/sba/sentences/sentence_words.h"
#include "languages/sba/sentences/sentences.h"

namespace gfc::sba {

/// A word that stands where one of `expected` was due, in a sentence that has `so_far`.
struct Misfit {
  const SentenceWords& words;
  std::size_t index;
  Lexicons expected;
  const Sentence& so_far;
};

void report_misfit(const Misfit& misfit, const Contents& contents, Diagnostics& diagnostics);

}  // namespace gfc::sba
