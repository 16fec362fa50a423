#pragma once

#include <string_view>
#include <vector>

#include <gfc/detail/type_calls.h>
#include <gfc/dictionary.h>
#include <gfc/sbl_values.h>
#include <gfc/timeline.h>

namespace gfc::runtime::sba {

/// A running script. Its variables are the character's metadata and pose, which
/// compiler/languages/sba/emit/macro_actions.sbl describes.
class Puppet {
 public:
  /// Without a character, every trait has its default.
  Puppet(const sbl_type& script, const sba_character* character, Role role, std::uint32_t seed);

  const sba_character* character() const { return character_; }
  const sbl_type& script() const { return *script_; }
  /// The start of its `script().size` bytes.
  const sbl_monster& monster() const { return memory_.front(); }
  sbl_monster& monster() { return memory_.front(); }
  Role role() const { return static_cast<Role>(memory_.front().id); }
  bool has_ended() const { return memory_.front().status != SBL_RUNNING; }

  void step(void* host) {
    fuel_used_ = 0;
    sbl::call_tick_again(*script_, memory_.data(), host, fuel_used_);
  }
  /// A second step within one tick.
  void step_again(void* host);

  /// A script may be anyone's bytecode, so these give zero for a variable that is missing or out of range.
  template <typename Scalar = float>
  Scalar read(std::string_view variable) const {
    const std::optional<sbl_value> value = find(variable, sizeof(Scalar));
    return value && sbl::is_in_range(*value) ? sbl::read<Scalar>(*value) : Scalar();
  }
  std::string_view read_text(std::string_view variable) const {
    const auto index = read<std::uint32_t>(variable);
    return index < script_->texts->count ? script_->texts->names[index] : "";
  }
  Pose pose() const;

 private:
  /// Absent unless it is a scalar of that size.
  std::optional<sbl_value> find(std::string_view variable, std::size_t size) const;
  /// Does nothing for a trait that no script reads.
  template <typename Scalar>
  void write(std::string_view variable, Scalar scalar);

  const sbl_type* script_;
  const sba_character* character_;
  /// The whole monster, of which the first element is the start.
  std::vector<sbl_monster> memory_;
  /// In this tick. Its steps share one limit, so that two scripts cannot release each other without end.
  std::int64_t fuel_used_ = 0;
};

}  // namespace gfc::runtime::sba
