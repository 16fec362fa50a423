#include <algorithm>

#include <gfc/accents.h>
#include <gfc/dictionary_rules.h>
#include <gfc/letter_case.h>

namespace gfc::runtime::sba {

std::string plain_name(std::string_view name) {
  std::string plain = change_case(with_composed_accents(name), 'A', 'a');
  std::ranges::replace(plain, '_', ' ');
  return plain;
}

std::string asset_name(std::string_view file) {
  std::string name = plain_name(file);
  if (name.ends_with(".wav") || name.ends_with(".png") || name.ends_with(".ktai")) name.resize(name.rfind('.'));
  return name;
}

bool is_characters_own(std::string_view file) { return plain_name(file).starts_with("xxx "); }

std::string asset_name(std::string_view file, std::string_view character) {
  std::string name = asset_name(file);
  if (is_characters_own(name)) name.replace(0, name.find(' '), character);
  return name;
}

std::string_view file_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::optional<std::uint32_t> nearest_variant(std::bitset<SBA_LEVELS> variants, std::int32_t wanted) {
  for (std::int32_t distance = 0; distance < SBA_LEVELS; ++distance) {
    for (const std::int32_t variant : {wanted - distance, wanted + distance}) {
      if (variant >= 0 && variant < SBA_LEVELS && variants[variant]) return variant;
    }
  }
  return std::nullopt;
}

}  // namespace gfc::runtime::sba
