#pragma once

#include "engine/dictionaries.h"
#include "engine/hot_reload/live_inputs.h"

namespace gfc::engine {

class TieredCode;

/// A whole dictionary, compiled from its folder inside a game.
class LiveDictionary {
 public:
  /// Throws Failure for a folder that is no dictionary, and for externs that lack the stage's. Even then, any
  /// `inputs` have all that it looked at.
  LiveDictionary(const Path& folder, const ir::Externs& externs, Engine engine, LiveInputs* inputs = nullptr);

  /// Null if it has errors.
  const sba_dictionary* get() const { return compiled_ ? &compiled_->get() : nullptr; }
  /// Null unless it began on the virtual machine, in order to change to machine code.
  TieredCode* tiered_code() const;
  /// Its diagnostics, as text.
  std::string messages() const;

 private:
  Project project_;
  AnalysedUnit unit_;
  std::optional<CompiledDictionary> compiled_;
};

}  // namespace gfc::engine
