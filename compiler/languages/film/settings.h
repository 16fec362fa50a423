#pragma once

#include "core/language.h"
#include "languages/film/model.h"

/// The table `[film]` of gfc.toml.
namespace gfc::film {

/// Maps a studio's own names for parts to ours.
inline constexpr SettingKey parts_setting{"film.parts", SettingKey::Kind::text_table};
/// In thousands of steps.
inline constexpr SettingKey budget_setting{"film.analysis_budget", SettingKey::Kind::positive_integer};
inline constexpr SettingKey traits_setting{"film.traits", SettingKey::Kind::texts};
inline constexpr SettingKey fps_setting{"film.fps", SettingKey::Kind::positive_number};
inline constexpr SettingKey language_setting{"film.language", SettingKey::Kind::text};

inline constexpr std::string_view points_name = "points";

/// In steps.
std::size_t analysis_budget_in(const Settings& settings);
double fps_in(const Settings& settings);
/// These two report a value that cannot be used, and leave it out.
Traits traits_in(const Settings& settings, Diagnostics& diagnostics);
std::string language_in(const Settings& settings, Diagnostics& diagnostics);

/// Whether it has the form of `fr`, `pt_BR`, `zh-Hant` or `sr@latin`.
bool is_language_code(std::string_view text);

}  // namespace gfc::film
