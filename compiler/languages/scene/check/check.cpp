#include "languages/scene/check/check.h"

#include <algorithm>
#include <span>

#include "languages/scene/check/conditions.h"
#include "languages/scene/check/entries.h"
#include "languages/scene/check/passes.h"
#include "languages/scene/check/typos.h"
#include "languages/scene/codes.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

void check_model(const Entry& model, Diagnostics& diagnostics) {
  const std::string type = lower_case(model.text_of("type"));
  if (const Field* animation = model.find("initAnim"); animation != nullptr && !is_prop(model)) {
    diagnostics.report(codes::sif::ignored_key, *animation->span,
                       "only a prop takes `initAnim`, and this model's type is `{}`", type);
  }
  if (const Field* gas = model.find("gas"); gas != nullptr && !is_prop(model)) {
    diagnostics.report(codes::sif::ignored_key, *gas->span, "`gas` is for a gasprop, and this model's type is `{}`",
                       type);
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

void check_field_of_view(const Entry& entry, Diagnostics& diagnostics) {
  constexpr double straight_angle = 180;
  const Field* fov = entry.find("fov");
  if (fov == nullptr) return;
  if (const double degrees = std::get<double>(fov->value); degrees <= 0 || degrees >= straight_angle) {
    diagnostics.report(codes::sif::fov_range, fov->value_span, "a field of view lies between 0 and {} degrees",
                       straight_angle);
  }
}

class Checker {
 public:
  Checker(Scene& scene, const Timeblocks& timeblocks, Diagnostics& diagnostics)
      : scene_(scene),
        location_(timeblocks.split(scene.source->path()).location),
        timeblocks_(timeblocks),
        diagnostics_(diagnostics) {}

  void add(const syntax::Section& written) {
    const SectionSchema* schema = written.name ? find_named(sections(), written.name->text()) : nullptr;
    if (schema == nullptr) return pass_over(written);
    Section& section =
        scene_.sections.emplace_back(Section{schema, {}, written.condition_text.value_or(*written.name)});
    check_condition(written, timeblocks_, section, diagnostics_);
    if (written.ignored) {
      scene_.misread.add(*written.ignored);
      section.is_in_doubt = section.is_in_doubt || written.ignored->text().find('(') != std::string_view::npos;
    }
    for (const syntax::Line& line : written.lines) {
      if (schema->lines.size() > 1) {
        add_general_entries(line, section);
      } else {
        add_entry(line, schema->lines.front(), section);
      }
    }
  }

 private:
  /// A name that is like no section's is taken for a way to switch its lines off, so what they declare is missed.
  void pass_over(const syntax::Section& written) {
    if (written.name) {
      Diagnostic& diagnostic =
          diagnostics_.report(codes::sif::unknown_section, *written.name,
                              "there is no section `{}`, so its lines are ignored", excerpt(written.name->text()));
      if (!suggest_name(diagnostic, names_in(sections()))) return;
    }
    for (const syntax::Line& line : written.lines) scene_.misread.add(line.front().key.through(line.back().span()));
  }

  void add_entry(std::span<const syntax::Item> items, const LineSchema& schema, Section& section) {
    Diagnostics of_line;
    Entry& entry = section.entries.emplace_back(read_entry(items, schema, scene_.misread, of_line));
    const std::size_t reported = diagnostics_.count();
    const bool is_astray = of_line.count() > 1 && of_line.error_count() == 0 && report_other_section(items, entry);
    if (!is_astray) {
      for (Diagnostic& diagnostic : of_line.take()) diagnostics_.add(std::move(diagnostic));
    }
    if (schema.name == "ACTIONS" && scene_.timeblock.empty())
      confine_action_file(entry, location_, timeblocks_, diagnostics_);
    check_field_of_view(entry, diagnostics_);
    // A key that was misspelt or misread would be blamed again by the rules that join several.
    if (diagnostics_.count() != reported) return;
    if (schema.name == "MODELS") check_model(entry, diagnostics_);
    if (schema.name == "INSPECT_CAMERAS") check_inspect_camera(entry, diagnostics_);
  }

  /// A line that lacks what its section needs, and would be flawless in another, has lost its header.
  bool report_other_section(std::span<const syntax::Item> items, const Entry& entry) {
    const auto is_missing = [&](const KeySchema& key) { return key.is_required && entry.find(key.name) == nullptr; };
    if (std::ranges::none_of(entry.schema->keys, is_missing)) return false;
    std::vector<std::string> homes;
    for (const SectionSchema& other : sections().subspan(1)) {
      Diagnostics there;
      Abandoned unused;
      read_entry(items, other.lines.front(), unused, there);
      if (there.count() == 0) homes.emplace_back(other.name);
    }
    if (homes.empty()) return false;
    scene_.misread.add(entry.span);
    diagnostics_.report(codes::sif::missing_key, entry.span,
                        "this line lacks the keys of {}, but would fit {}; is a header missing?", entry.schema->name,
                        listed(homes, "or"));
    return true;
  }

  /// In GENERAL, each item that names a kind of line starts an entry.
  void add_general_entries(std::span<const syntax::Item> items, Section& section) {
    const std::vector<LineSchema>& kinds = section.schema->lines;
    const auto kind_of = [&](const syntax::Item& item) { return find_named(kinds, item.key.text()); };
    while (!items.empty()) {
      const Span head = items.front().key;
      const LineSchema* kind = kind_of(items.front());
      const auto size = static_cast<std::size_t>(std::find_if(items.begin() + 1, items.end(), kind_of) - items.begin());
      if (kind == nullptr) {
        report_unknown_kind(head, kinds);
      } else {
        if (kind->name == "Panorama")
          diagnostics_.report(codes::sif::superseded, head, "`Panorama` is superseded by `Skybox`");
        add_entry(items.first(size), *kind, section);
      }
      items = items.subspan(size);
    }
  }

  void report_unknown_kind(Span head, const std::vector<LineSchema>& kinds) {
    Diagnostic& diagnostic = diagnostics_.report(codes::sif::unknown_key, head,
                                                 "GENERAL has no key `{}`, so it is ignored", excerpt(head.text()));
    const LineSchema* meant = find_named(kinds, head.text().substr(0, head.text().find_first_of(" \t.;")));
    if (const auto comma = meant != nullptr ? comma_within_key(head, *meant) : std::nullopt) {
      suggest_comma(diagnostic, *comma);
    } else {
      suggest_name(diagnostic, names_in(kinds));
    }
  }

  /// Says whether one of the names was probably meant.
  bool suggest_name(Diagnostic& diagnostic, const std::vector<std::string>& names) {
    if (diagnostic.suggest(names).fixes.empty()) return false;
    scene_.misspelt.insert(diagnostic.fixes.front().edits.front().text);
    return true;
  }

  Scene& scene_;
  std::string location_;
  const Timeblocks& timeblocks_;
  Diagnostics& diagnostics_;
};

}  // namespace

bool is_prop(const Entry& model) {
  const std::string type = lower_case(model.text_of("type"));
  return type == "prop" || type == "gasprop" || type == "decal";
}

Scene check(const SourceFile& source, syntax::Scene written, const Timeblocks& timeblocks, Diagnostics& diagnostics) {
  Scene scene{&source, timeblocks.split(source.path()).timeblock, {}, std::move(written.abandoned)};
  Checker checker(scene, timeblocks, diagnostics);
  for (const syntax::Section& section : written.sections) checker.add(section);
  return scene;
}

}  // namespace gfc::scene
