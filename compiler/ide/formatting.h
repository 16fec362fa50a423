#pragma once

#include "core/diagnostics.h"

namespace gfc {

struct Formatting {
  /// In order, and none that changes nothing. Empty where there are mistakes.
  std::vector<Edit> edits;
  /// The errors that keep the file from being read, and so from being laid out.
  std::vector<Diagnostic> mistakes;
};

/// For a file with the extension of one of our languages. One that holds a NUL is not text, and gets no edits.
Formatting formatting_of(const SourceFile& file);

}  // namespace gfc
