#include "scene/check.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "scene/codes.h"
#include "scene/conditions.h"
#include "scene/entries.h"

namespace gfc::scene {
namespace {

std::string text_of(const Entry& entry, std::string_view key) {
  const Field* field = entry.find(key);
  return field == nullptr ? "" : lower_case(std::get<std::string>(field->value));
}

void check_model(const Entry& model, Diagnostics& diagnostics) {
  const std::string type = text_of(model, "type");
  if (const Field* animation = model.find("initAnim"); animation != nullptr && !type.ends_with("prop")) {
    diagnostics.report(codes::sif::ignored_key, *animation->span,
                       "only a prop takes `initAnim`, and this model's type is `{}`", type);
  }
  if (type == "gasprop" && model.find("gas") == nullptr) {
    diagnostics.report(codes::sif::missing_key, *model.find("type")->span, "a gasprop needs `gas=`");
  }
}

void check_inspect_camera(const Entry& camera, Diagnostics& diagnostics) {
  const Field *noun = camera.find("noun"), *model = camera.find("model");
  if (noun != nullptr && model != nullptr) {
    diagnostics.report(codes::sif::ignored_key, *model->span,
                       "an inspect camera is for a `noun` or a `model`, not both");
  } else if (noun == nullptr && model == nullptr) {
    diagnostics.report(codes::sif::missing_key, camera.span, "an inspect camera needs `noun=` or `model=`");
  }
}

void check_action_file(const Entry& action, Diagnostics& diagnostics) {
  const std::string extension = extension_of(text_of(action, "label"));
  if (extension.empty() || extension == ".nvc") return;
  diagnostics.report(codes::sif::wrong_file_kind, action.span, "ACTIONS lists .nvc files, and this is a {} file",
                     excerpt(extension));
}

/// The rules that join several keys of a line, which the schema cannot state.
void check_entry(const Entry& entry, Diagnostics& diagnostics) {
  const std::string_view kind = entry.schema->name;
  if (kind == "MODELS") check_model(entry, diagnostics);
  if (kind == "INSPECT_CAMERAS") check_inspect_camera(entry, diagnostics);
  if (kind == "ACTIONS") check_action_file(entry, diagnostics);
}

void add_entry(std::span<const syntax::Item> items, const LineSchema& schema, Section& section,
               Diagnostics& diagnostics) {
  const std::size_t reported = diagnostics.count();
  section.entries.push_back(read_entry(items, schema, diagnostics));
  // A key that was misspelt or misread would be blamed again here.
  if (diagnostics.count() == reported) check_entry(section.entries.back(), diagnostics);
}

/// In GENERAL, each item that names a kind of line starts an entry.
void add_general_entries(std::span<const syntax::Item> items, Section& section, Diagnostics& diagnostics) {
  const std::vector<LineSchema>& kinds = section.schema->lines;
  const auto kind_of = [&](const syntax::Item& item) { return find_named(kinds, item.key.text()); };
  while (!items.empty()) {
    const Span head = items.front().key;
    const LineSchema* kind = kind_of(items.front());
    const auto size = static_cast<std::size_t>(std::find_if(items.begin() + 1, items.end(), kind_of) - items.begin());
    if (kind == nullptr) {
      diagnostics
          .report(codes::sif::unknown_key, head, "GENERAL has no key `{}`, so it is ignored", excerpt(head.text()))
          .suggest(names_in(kinds));
    } else {
      if (kind->name == "Panorama")
        diagnostics.report(codes::sif::superseded, head, "`Panorama` is superseded by `Skybox`");
      add_entry(items.first(size), *kind, section, diagnostics);
    }
    items = items.subspan(size);
  }
}

}  // namespace

Scene check(const SourceFile& source, const std::vector<syntax::Section>& written, const Timeblocks& timeblocks,
            Diagnostics& diagnostics) {
  Scene scene{&source, timeblocks.split(source.path()).timeblock};
  for (const auto& [name, condition, lines] : written) {
    if (!name) continue;
    const SectionSchema* schema = find_named(sections(), name->text());
    if (schema == nullptr) {
      diagnostics
          .report(codes::sif::unknown_section, *name, "there is no section `{}`, so its lines are ignored",
                  excerpt(name->text()))
          .suggest(names_in(sections()));
      continue;
    }
    Section& section =
        scene.sections.emplace_back(Section{schema, check_condition(condition, timeblocks, diagnostics)});
    for (const syntax::Line& line : lines) {
      if (schema->lines.size() > 1) {
        add_general_entries(line, section, diagnostics);
      } else {
        add_entry(line, schema->lines.front(), section, diagnostics);
      }
    }
    if (schema->name != "ACTIONS" || !scene.timeblock.empty()) continue;
    for (Entry& action : section.entries) action.timeblocks = timeblocks.of_action_file(text_of(action, "label"));
  }
  return scene;
}

}  // namespace gfc::scene
