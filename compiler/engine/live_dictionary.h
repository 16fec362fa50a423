#pragma once

#include "engine/dictionaries.h"

namespace gfc::engine {

/// A whole dictionary, compiled from its folder inside a game.
class LiveDictionary {
 public:
  /// Throws Failure for a folder that is no dictionary, and for externs that lack the stage's.
  LiveDictionary(const Path& folder, const ir::Externs& externs, Engine engine);

  /// Null if it has errors.
  const sba_dictionary* get() const { return compiled_ ? &compiled_->get() : nullptr; }
  /// Its diagnostics, as text.
  std::string messages() const;

 private:
  Project project_;
  AnalysedUnit unit_;
  std::optional<CompiledDictionary> compiled_;
};

}  // namespace gfc::engine
