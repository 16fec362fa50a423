#pragma once

#include <gfc/stage.h>

#include "engine/hot_reload/live_dictionary.h"
#include "support/analysed.h"

namespace gfc::test {

/// The chunks of a PNG of this size, with no pixels or checksums in them.
std::string png_of(std::uint32_t width, std::uint32_t height);

/// These files as a dictionary, compiled. Throws if it has errors. Each character has three pictures of 100 by 200,
/// unless its body is among the files.
class Compiled {
 public:
  explicit Compiled(const Sources& files, engine::Engine engine = engine::Engine::jit);

  const sba_dictionary& dictionary() const { return *live_->get(); }
  /// A stage at the start of the sentence. Throws if it lacks a word.
  runtime::sba::Stage start(std::string_view actor, std::string_view action, std::string_view patient = {},
                            std::uint32_t seed = 0) const;

 private:
  Scratch folder_;
  std::optional<engine::LiveDictionary> live_;
};

/// Every tick's draw list, up to the end of the sentence.
std::vector<std::vector<runtime::sba::Sprite>> frames_of(runtime::sba::Stage stage);

}  // namespace gfc::test
