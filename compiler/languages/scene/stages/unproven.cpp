#include "languages/scene/stages/unproven.h"

#include "languages/scene/codes.h"

namespace gfc::scene {

void Unproven::report_section(const Section& section) {
  sections_.insert(&section);
  report(section.span, "this condition can hold");
}

void Unproven::check(const Occasion& fault, const Mention& mention, std::string_view claim) {
  if (!fault && fault.is_unsettled && !sections_.contains(mention.section)) report(mention.field->value_span, claim);
}

void Unproven::report(Span span, std::string_view claim) {
  diagnostics_.report(codes::sif::unproven, span, "gfc can neither prove nor disprove that {}", claim);
}

}  // namespace gfc::scene
