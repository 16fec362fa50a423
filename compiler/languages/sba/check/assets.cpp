#include "languages/sba/check/assets.h"

#include <algorithm>

#include "core/index.h"
#include "core/media.h"
#include "languages/sba/codes.h"
#include "support/text.h"

namespace gfc::sba {
namespace {

using runtime::sba::asset_name;

std::string variant_file(std::string_view sound, std::uint32_t variant) {
  return formatted("{}{}.wav", sound, variant);
}

std::string all_variants(std::string_view sound) {
  return formatted("`{}` to `{}`", variant_file(sound, 0), variant_file(sound, SBA_LEVELS - 1));
}

}  // namespace

void AssetChecker::check(const Script& script) {
  for (const Step& step : script.steps) {
    // Only a burst takes a picture. Without one, the character picks that, and the sound too unless it is named.
    bool lacks_picture = false;
    for (std::size_t i = 0; i < step.arguments.size(); ++i) {
      const Type type = step.action->parameters[i].type;
      const Argument& argument = step.arguments[i];
      if (type == Type::sound || type == Type::image) {
        const Shelf& shelf = type == Type::sound ? contents_.sounds : contents_.images;
        if (type == Type::image) lacks_picture = argument.text() == nullptr;
        if (argument.text() != nullptr) check_named(shelf, *argument.text(), argument.span);
        if (argument.text() == nullptr && lacks_picture) check_bursts(shelf, step.name);
      } else if (step.action->name == "Emotion" && argument.text() != nullptr) {
        check_emotion(*argument.text(), argument.span);
      }
    }
  }
}

void AssetChecker::check(const Character& character) {
  const Span start = character.source->line(1).at_start();
  std::vector<std::string> missing;
  std::size_t without_picture = 0;
  for (std::size_t part = 0; part < character.parts.size(); ++part) {
    const std::string file = character.picture_of(part);
    if (file.empty()) {
      ++without_picture;
    } else if (character.parts[part].file) {
      check_named(contents_.images, file, character.parts[part].span);
    } else if (const Path* path = contents_.images.find(file)) {
      look_into(*path, start);
    } else {
      missing.push_back(formatted("`{}`", excerpt(file)));
    }
  }
  if (missing.size() + without_picture == character.parts.size()) {
    context_.diagnostics.report(
        codes::sba::no_images, start, "`{}` has no images, so it is invisible{}", excerpt(character.name),
        missing.empty() ? "" : formatted("; add {} to {}", listed(missing, "and"), contents_.images.folder));
  } else if (!missing.empty()) {
    context_.diagnostics.report(codes::sba::missing_asset, start,
                                "{} has no {}; if `{}` has no such part, say so, as in `jaw = none`",
                                contents_.images.folder, listed(missing, "or"), excerpt(character.name));
  }
}

void AssetChecker::check_the_rest() {
  for (const Shelf* shelf :
       {&contents_.images, &contents_.sounds, &contents_.backgrounds, &contents_.background_sounds}) {
    for (const auto& [name, path] : shelf->files) look_into(path);
  }
  for (const std::string_view sound : sounds_with_variants()) check_variants(sound);
  for (const auto& [name, path] : contents_.background_sounds.files) {
    if (contents_.backgrounds.files.contains(name)) continue;
    context_.diagnostics.report(codes::sba::missing_asset, context_.files.stand_in(path).whole(),
                                "{} has no `{}.png`, so this sound belongs to no background",
                                contents_.backgrounds.folder, excerpt(path.stem().string()));
  }
}

void AssetChecker::check_named(const Shelf& shelf, const std::string& file, Span span) {
  const std::string name = asset_name(file);
  // A character need not have a file of its own.
  if (runtime::sba::is_characters_own(name)) return;
  const bool is_sound = shelf.extension == sound_extension;
  if (is_sound && std::ranges::count(sounds_with_variants(), name) != 0) {
    if (const Path* first = first_variant(name)) {
      if (context_.index != nullptr) context_.index->link(span, *first);
      return;
    }
    context_.diagnostics.report(codes::sba::missing_asset, span, "`{}` stands for {}, and {} has none of them",
                                excerpt(file), all_variants(name), shelf.folder);
    return;
  }
  if (const Path* path = shelf.find(file)) {
    if (context_.index != nullptr) context_.index->link(span, *path);
    return look_into(*path, span);
  }

  if (const std::string bare = file.substr(file.find_last_of("/\\") + 1); shelf.find(bare) != nullptr) {
    context_.diagnostics
        .report(codes::sba::missing_asset, span, "a file is named without its folder, and looked for in {}",
                shelf.folder)
        .fix(formatted("write `{}`", bare), span, bare);
    return;
  }
  std::vector<std::string> candidates;
  if (!context_.diagnostics.is_flooded()) {
    for (const std::string_view sound : sounds_with_variants()) {
      if (is_sound && has_a_variant(sound)) candidates.push_back(formatted("{}.wav", sound));
    }
    for (const auto& [other, path] : shelf.files) candidates.push_back(path.filename().string());
  }
  const bool has_extension = name != runtime::sba::plain_name(file);
  const bool is_other_format = !has_extension && Path(file).has_extension();
  const std::string sought =
      (has_extension ? file.substr(0, file.rfind('.')) : file) + std::string(is_other_format ? "" : shelf.extension);
  context_.diagnostics
      .report(codes::sba::missing_asset, span, "{} has no `{}`{}", shelf.folder, excerpt(sought),
              is_other_format ? formatted(" that counts, since only `{}` files do", shelf.extension) : "")
      .suggest(candidates)
      .doubt_fixes();
}

/// A dictionary may go without the sounds of all the emotions.
void AssetChecker::check_emotion(const std::string& emotion, Span span) {
  const auto has_sound = [this](std::string_view each) { return has_a_variant(each); };
  if (has_sound(emotion) || std::ranges::none_of(emotions, has_sound)) return;
  context_.diagnostics.report(codes::sba::missing_asset, span, "this emotion plays {}, and {} has none of them",
                              all_variants(emotion), contents_.sounds.folder);
}

void AssetChecker::check_bursts(const Shelf& shelf, Span span) {
  if (!searched_for_bursts_.insert(&shelf).second) return;
  std::vector<std::string> missing;
  for (const std::string_view burst : bursts) {
    if (shelf.find(burst) == nullptr) missing.push_back(formatted("`{}{}`", burst, shelf.extension));
  }
  if (missing.empty()) return;
  context_.is_entangled = true;
  context_.diagnostics.report(codes::sba::missing_asset, span,
                              "the character picks this burst from {}, but {} has no {}", bursts.size(), shelf.folder,
                              listed(missing, "or"));
}

void AssetChecker::check_variants(std::string_view sound) {
  if (const Path* plain = contents_.sounds.find(sound)) {
    context_.diagnostics.report(codes::sba::ignored_file, context_.files.stand_in(*plain).whole(),
                                "`{}` is ignored, because that name stands for {}", excerpt(plain->filename().string()),
                                all_variants(sound));
  }
  const Path* first = first_variant(sound);
  std::vector<std::string> missing;
  for (std::uint32_t variant = 0; variant < SBA_LEVELS; ++variant) {
    const std::string file = variant_file(sound, variant);
    if (contents_.sounds.find(file) == nullptr) missing.push_back(formatted("`{}`", file));
  }
  if (first == nullptr || missing.empty()) return;
  context_.diagnostics.report(codes::sba::variant_gap, context_.files.stand_in(*first).whole(),
                              "{} has no {}, so `{}` is silent for a character of that `{}`", contents_.sounds.folder,
                              listed(missing, "or"), sound,
                              runtime::sba::trait_names[sound == sound_by_silly ? SBA_SILLY : SBA_WEIGHT]);
}

void AssetChecker::look_into(const Path& path, std::optional<Span> named_at) {
  if (!looked_into_.insert(&path).second) return;
  Files& files = context_.files;
  const bool is_sound = extension_of(path) == sound_extension;
  const std::string flaw = is_sound ? media::wav_flaw(path, files) : media::png_flaw(path, files);
  if (flaw.empty()) return;
  context_.is_entangled = true;
  context_.diagnostics.report(codes::sba::unreadable_asset, named_at ? *named_at : files.stand_in(path).whole(),
                              "`{}` {}", excerpt(path.filename().string()), flaw);
}

const Path* AssetChecker::first_variant(std::string_view sound) const {
  for (std::uint32_t variant = 0; variant < SBA_LEVELS; ++variant) {
    if (const Path* path = contents_.sounds.find(variant_file(sound, variant))) return path;
  }
  return nullptr;
}

}  // namespace gfc::sba
