#include <algorithm>
#include <set>

#include "core/index.h"
#include "languages/scene/check/check.h"
#include "languages/scene/check/passes.h"
#include "languages/scene/codes.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

/// A game has tens of thousands of assets, so a typo is looked for only among this many on each side in the alphabet.
constexpr std::ptrdiff_t neighbours = 200;

bool is_asset_extension(std::string_view extension) {
  static const std::set<std::string_view> known = [] {
    std::set<std::string_view> extensions;
    for (const SectionSchema& section : sections()) {
      for (const LineSchema& line : section.lines) {
        for (const KeySchema& key : line.keys) extensions.insert(key.extensions.begin(), key.extensions.end());
      }
    }
    return extensions;
  }();
  return known.contains(extension);
}

bool names_an_asset(const Entry& entry, const Field& field) {
  if (field.schema->extensions.empty()) return false;
  return entry.schema->name != "MODELS" || is_prop(entry) || field.schema->name == "gas";
}

class AssetChecker {
 public:
  explicit AssetChecker(Context& context)
      : diagnostics_(context.diagnostics), index_(context.index), folders_(asset_folders(context)) {}

  void check(const Entry& entry, const Field& field) {
    const std::vector<std::string_view>& kinds = field.schema->extensions;
    // The game knows its assets by name alone.
    const std::string_view name = field.text().substr(field.text().find_last_of("/\\") + 1);
    const std::string extension = lower_case(name.substr(std::min(name.rfind('.'), name.size())));
    const bool has_extension = std::ranges::count(kinds, extension) != 0;
    const bool is_listed = entry.schema->head == Head::label;
    if (!has_extension && (is_listed ? !extension.empty() : is_asset_extension(extension))) {
      diagnostics_.report(codes::sif::wrong_file_kind, field.value_span, "{} takes {} files, and this is a {} file",
                          is_listed ? std::string(entry.schema->name) : formatted("`{}`", field.key_text()),
                          listed({kinds.begin(), kinds.end()}, "or"), excerpt(extension));
      return;
    }
    const std::vector<std::string_view> endings = has_extension ? std::vector{std::string_view()} : kinds;
    const Folder::Entry* found = find(name, endings);
    if (found != nullptr && index_ != nullptr) index_->link(field.value_span, *found->folder / found->name);
    if (folders_.empty() || found != nullptr) return;
    std::vector<std::string> files;
    files.reserve(endings.size());
    for (const std::string_view ending : endings) files.push_back(formatted("`{}{}`", excerpt(name), ending));
    diagnostics_
        .report(codes::sif::missing_asset, field.value_span, "cannot find {} in the asset folders", listed(files, "or"))
        .suggest(names_near(name, kinds, has_extension))
        .doubt_fixes();
  }

 private:
  const Folder::Entry* find(std::string_view name, const std::vector<std::string_view>& endings) const {
    for (const std::string_view ending : endings) {
      const std::string file = std::string(name).append(ending);
      for (const Folder* folder : folders_) {
        if (const Folder::Entry* entry = folder->find(file)) return entry;
      }
    }
    return nullptr;
  }

  std::vector<std::string> names_near(std::string_view name, const std::vector<std::string_view>& kinds,
                                      bool with_extension) const {
    std::vector<std::string> names;
    if (diagnostics_.is_flooded()) return names;
    for (const Folder* folder : folders_) {
      const auto all = folder->entries();
      const auto place = std::ranges::lower_bound(all, Folder::key_of(name), {}, &Folder::Entry::lowered);
      for (const Folder::Entry& file : std::span(place - std::min(neighbours, place - all.begin()),
                                                 place + std::min(neighbours, all.end() - place))) {
        const auto kind =
            std::ranges::find_if(kinds, [&](std::string_view ending) { return file.lowered.ends_with(ending); });
        if (kind != kinds.end())
          names.push_back(file.name.substr(0, file.name.size() - (with_extension ? 0 : kind->size())));
      }
    }
    return names;
  }

  Diagnostics& diagnostics_;
  Index* index_;
  std::vector<const Folder*> folders_;
};

}  // namespace

std::vector<const Folder*> asset_folders(Context& context) {
  std::vector<const Folder*> folders;
  for (const Settings::Value& name : context.settings[assets_setting]) {
    if (const auto path = context.files.find_folder(context.settings.root, name.text)) {
      folders.push_back(&context.files.flattened(*path));
    } else {
      context.diagnostics.report(codes::sif::missing_asset, name.span,
                                 "there is no folder `{}`, so scenes' assets are not looked for in it",
                                 excerpt(name.text));
    }
  }
  return folders;
}

void check_assets(std::span<const Scene> scenes, Context& context) {
  AssetChecker checker(context);
  for (const Scene& scene : scenes) {
    for_each_written_field(scene, [&](const Entry& entry, const Field& field) {
      if (names_an_asset(entry, field) && !field.is_misread) checker.check(entry, field);
    });
  }
}

}  // namespace gfc::scene
