#pragma once

#include "ir/lower/fingerprints.h"

namespace gfc::engine {

/// One build of one kind of monster.
struct Build {
  /// Not flat.
  const ir::Module& module;
  const ir::Layout& layout;
  /// As Fingerprints::of_code gives them.
  const std::vector<std::uint64_t>& code;
  std::size_t index;
  const sbl_type& type;

  const ir::Monster& monster() const { return module.monsters[index]; }
  const ir::MonsterLayout& bytes() const { return layout.monsters[index]; }
};

/// Moves monsters from one build of their source to the next. docs/embedding.md says what carries over.
class Migration {
 public:
  Migration(const Build& from, const Build& to);

  /// `fresh` has just been initialised with the old monster's id and seed. The host hears of the calls that are
  /// dropped, from `old`, which is of no use afterwards.
  void move(std::byte* old, std::byte* fresh, void* host) const;

 private:
  /// A state's body that is under way or set aside.
  struct Activity {
    std::uint32_t state;
    std::uint32_t sleep;
    std::uint64_t frame;
  };

  /// Gives the ticks that it has yet to sleep in the new build.
  std::uint32_t move_body(Activity activity, std::byte* old, std::byte* frame) const;
  void move_states(std::byte* old, std::byte* fresh) const;

  Build from_, to_;
  /// By old state, the new one of its name.
  std::vector<std::optional<std::uint32_t>> states_;
  std::vector<std::pair<const sbl_variable*, const sbl_variable*>> variables_;
};

}  // namespace gfc::engine
