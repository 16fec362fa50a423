#include "languages/scene/check/passes.h"
#include "languages/scene/codes.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

void require_spelling(Span text, const std::string& right, std::string_view rule, Diagnostics& diagnostics) {
  if (text.text() == right) return;
  diagnostics.report(codes::sif::capitals, text, "by convention, {}", rule)
      .fix(formatted("write `{}`", excerpt(right)), text, right);
}

void check_capitals(const Entry& entry, const Field& field, Diagnostics& diagnostics) {
  // The specification itself writes `initAnim` and `Scene`, so the manual's spelling passes too.
  if (const std::string_view key = field.key_text(); key != field.schema->name && key != entry.schema->name)
    require_spelling(field.span->of(key), lower_case(key), "a key is in lower case", diagnostics);
  if (field.text().empty() || field.is_misread || field.schema->declares == Thing::group) return;
  if (field.schema->is_in_capitals) {
    require_spelling(field.value_span, upper_case(field.text()), "labels, nouns and verbs are in capitals",
                     diagnostics);
  } else {
    require_spelling(field.value_span, lower_case(field.text()), "only labels, nouns and verbs have capitals",
                     diagnostics);
  }
}

}  // namespace

void check_conventions(const Scene& scene, const Timeblocks& timeblocks, Context& context) {
  const SourceFile& file = *scene.source;
  if (const std::string location = timeblocks.split(file.path()).location;
      count_code_points(location) != location_size) {
    context.diagnostics.report(codes::sif::naming, file.whole().at_start(),
                               "by convention, a location's name has {} characters, and this file's is `{}`",
                               location_size, excerpt(location));
  }
  if (!context.is_enabled(codes::sif::capitals, file)) return;
  for_each_written_field(
      scene, [&](const Entry& entry, const Field& field) { check_capitals(entry, field, context.diagnostics); });
}

}  // namespace gfc::scene
