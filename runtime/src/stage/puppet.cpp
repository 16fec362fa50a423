#include <gfc/detail/puppet.h>
#include <gfc/dictionary_rules.h>

namespace gfc::runtime::sba {

std::optional<sbl_value> Puppet::find(std::string_view variable, std::size_t size) const {
  const std::optional<sbl_value> value = sbl::find_variable(*script_, memory_.front(), variable);
  return value && value->type->size == size && value->type->kind < SBL_ARRAY ? value : std::nullopt;
}

template <typename Scalar>
void Puppet::write(std::string_view variable, Scalar scalar) {
  if (const auto value = find(variable, sizeof scalar))
    std::memcpy(const_cast<void*>(value->data), &scalar, sizeof scalar);
}

Puppet::Puppet(const sbl_type& script, const sba_character* character, Role role, std::uint32_t seed)
    : script_(&script), character_(character), memory_(script.size / sizeof(sbl_monster) + 1) {
  sbl::call_init(script, memory_.data(), static_cast<std::uint32_t>(role), seed);
  for (std::size_t i = 0; i < trait_names.size(); ++i)
    write(trait_names[i], character != nullptr ? character->traits[i] : default_trait);
  if (character != nullptr) write("type", character->type);
}

void Puppet::step_again(void* host) {
  write("is_same_tick", true);
  sbl::call_tick_again(*script_, memory_.data(), host, fuel_used_);
  write("is_same_tick", false);
}

Pose Puppet::pose() const {
  return {read("x"), read("y"), read<bool>("faces_right"), read<std::int32_t>("depth"), read("angle")};
}

}  // namespace gfc::runtime::sba
