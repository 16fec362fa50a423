#pragma once

#include <set>

#include "core/diagnostics.h"
#include "languages/scene/stages/stage_lines.h"

namespace gfc::scene {

/// Reports what `Logic` could neither prove nor refute.
class Unproven {
 public:
  explicit Unproven(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// For a section that may or may not be dead. Nothing more is then reported of its lines, which share the cause.
  void report_section(const Section& section);
  /// Reports that `claim` is unproven, if the search for a `fault` of this field found none but left a question open.
  void check(const Occasion& fault, const Mention& mention, std::string_view claim);

 private:
  void report(Span span, std::string_view claim);

  Diagnostics& diagnostics_;
  std::set<const Section*> sections_;
};

}  // namespace gfc::scene
