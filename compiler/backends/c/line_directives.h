#pragma once

#include <string>

#include "ir/debug_info.h"

namespace gfc::ir {

/// Marks C with the lines of the source that it came from. The pieces must go into the file in the order in which they
/// are marked, since a directive names its file only when that changes.
class LineDirectives {
 public:
  explicit LineDirectives(DebugInfo debug_info) : is_wanted_(debug_info == DebugInfo::lines) {}

  bool is_wanted() const { return is_wanted_; }
  /// Puts `#line` before each line of `code`, which is whole lines. If the span has no file, the code is left alone.
  std::string mark(std::string code, Span span);

 private:
  bool is_wanted_;
  const SourceFile* file_ = nullptr;
};

}  // namespace gfc::ir
