#pragma once

#include <string_view>
#include <vector>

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
  Role role() const { return static_cast<Role>(memory_.front().id); }
  bool has_ended() const { return memory_.front().status != SBL_RUNNING; }

  void step(void* host) { script_->tick(memory_.data(), host); }
  /// A second step within one tick.
  void step_again(void* host);

  template <typename Scalar = float>
  Scalar read(std::string_view variable) const {
    return sbl::read<Scalar>(sbl::find_variable(*script_, memory_.front(), variable).value());
  }
  std::string_view read_text(std::string_view variable) const {
    return script_->texts->names[read<sbl_text>(variable)];
  }
  Pose pose() const;

 private:
  /// Does nothing for a trait that no script reads.
  template <typename Scalar>
  void write(std::string_view variable, Scalar scalar);

  const sbl_type* script_;
  const sba_character* character_;
  /// The whole monster, of which the first element is the start.
  std::vector<sbl_monster> memory_;
};

}  // namespace gfc::runtime::sba
