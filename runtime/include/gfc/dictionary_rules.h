#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <gfc/dictionary.h>

/// How things are found in a dictionary. The compiler and the stage share these, so that they agree.
namespace gfc::runtime::sba {

/// In the order of gfc/dictionary.h. A trait is also the variable of that name in a compiled script.
inline constexpr std::array<std::string_view, SBA_TRAIT_COUNT> trait_names{
    "weight", "strength", "hard", "silly", "outgoing", "hardworking", "happy", "smart", "awake"};
inline constexpr std::array<std::string_view, SBA_PART_COUNT> part_names{"body", "jaw", "head"};
inline constexpr std::int32_t default_trait = 5;

/// In lower case, with composed accents, and a space for each underscore. Two names mean the same if this is equal.
std::string plain_name(std::string_view name);
/// The plain name of a sound or a picture, without `.wav`, `.png` or `.ktai`.
std::string asset_name(std::string_view file);

/// Whether an asset's name starts with `xxx_`, which stands for a character's.
bool is_characters_own(std::string_view file);
/// With this plain name for that `xxx`.
std::string asset_name(std::string_view file, std::string_view character);
/// What follows the last slash.
std::string_view file_of(std::string_view path);

/// The variant nearest to `wanted`, and the lower on a tie. Nothing if there is none.
std::optional<std::uint32_t> nearest_variant(std::bitset<SBA_LEVELS> variants, std::int32_t wanted);

}  // namespace gfc::runtime::sba
