#pragma once

#include <functional>

#include <gfc/stage.h>

#include "languages/sba/sentences/sentences.h"
#include "preview/page.h"

namespace gfc::preview {

/// A dictionary, and where the things that it names come from.
struct Production {
  const sba_dictionary& dictionary;
  std::function<const SourceFile&(const sba_script&)> source_of;
  /// For the path of a picture or a sound.
  std::function<std::string(std::string_view path)> bytes_of;
  /// The pictures' media type.
  std::string_view picture_type;
  /// For a sentence that nobody wrote. If it is empty, the sentence's words serve.
  std::string_view caption{};
};

/// Plays the sentences on the real stage, and shows all that it draws and sounds, with the assets that it used.
void record_sentences(const std::vector<sba::Sentence>& story, const Production& production, std::uint32_t seed,
                      Page& page);

}  // namespace gfc::preview
