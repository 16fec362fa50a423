#pragma once

#include "base/diagnostics.h"
#include "sba/contents.h"

namespace gfc::sba {

/// The dictionary's plain names. The last two are empty where the sentence has none.
struct Sentence {
  std::string actor;
  std::string action;
  std::string patient;
  std::string background;
};

/// Finds the four words of each sentence of an English text. One that it cannot read gets one error, and is left out.
std::vector<Sentence> read_story(const SourceFile& story, const Contents& contents, Diagnostics& diagnostics);

}  // namespace gfc::sba
