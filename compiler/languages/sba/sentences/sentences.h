#pragma once

#include "core/diagnostics.h"
#include "languages/sba/check/contents.h"

namespace gfc::sba {

/// The dictionary's plain names. The patient and the background are empty where the sentence has none.
struct Sentence {
  std::string actor;
  std::string action;
  std::string patient;
  std::string background;
  /// From its first word to its last. It has no file where nobody wrote the sentence.
  Span span;
};

/// Finds the four words of each sentence of an English text. One that it cannot read gets one error, and is left out.
std::vector<Sentence> read_sentences(const SourceFile& story, const Contents& contents, Diagnostics& diagnostics);

}  // namespace gfc::sba
