#pragma once

#include <algorithm>
#include <memory>

#include <gfc/detail/position.h>
#include <gfc/monsters.h>

namespace gfc::runtime::sbl {

class FrameMigration;

/// What one build knows of one kind of monster: its schema and its texts. It points into the save or the sbl_type that
/// it was read from.
struct Build {
  /// Absent if the bytes are no schema that this runtime knows.
  static std::optional<Build> read(Bytes bytes, Texts texts);
  static std::optional<Build> of(const sbl_type& type);

  Bytes bytes;
  Schema schema;
  /// Empty if it holds none.
  Texts texts;
};

/// Collects the result of a load or a reload, and the lines of its `why`.
class Summary {
 public:
  static Summary refusal(std::string reason);

  void add(sbl_loaded loaded) { loaded_ = std::max(loaded_, loaded); }
  /// Equal lines are counted, and shown once.
  void add_line(const std::string& line);
  sbl_loaded loaded() const { return loaded_; }
  std::string text() const;
  /// Writes the text to a caller's `why`, and gives the result.
  sbl_loaded answer(char* why, std::size_t why_size) const;

 private:
  sbl_loaded loaded_ = SBL_LOAD_EXACT;
  std::vector<std::pair<std::string, std::size_t>> lines_;
  std::map<std::string, std::size_t> line_indices_;
};

/// Moves monsters from one build to another, for a load or a reload. docs/saves.md says what carries over.
class Migration {
 public:
  enum class Purpose { load, reload };

  struct Outcome {
    /// Says why a state starts again. Empty if none does.
    std::string restart;
    /// Whether these bodies go on, and with them the calls that they are waiting for.
    bool keeps_main = false, keeps_interrupting = false;
  };

  /// `type` is that of `to`. All must outlive it.
  Migration(const Build& from, const Build& to, const sbl_type& type, Purpose purpose, Summary& summary);
  ~Migration();

  /// `old` may be any bytes, unless the builds are the same: then it is copied. `seed` is for new variables.
  Outcome move(const std::byte* old, std::byte* fresh, std::uint32_t seed);
  /// After a reload, has the old code cancel the calls that do not go on, and run their `defer`s. That spoils `old`.
  void cancel_dropped_calls(const sbl_type& old_type, std::byte* old, std::byte* fresh, const Outcome& outcome,
                            void* host);

 private:
  /// Sets up the new monster with the parameters that the old one was given.
  void initialise(const std::byte* old, std::byte* fresh, std::uint32_t seed);
  void move_variable(std::uint32_t index, const std::byte* old, std::byte* fresh);
  /// The name of an argument of the new state that the old monster had no value for. Empty if there is none.
  std::string missing_argument(std::uint32_t state) const;
  void mention_lost_defers(const std::byte* old, Outcome& outcome);
  Outcome move_states(const std::byte* old, std::byte* fresh);
  /// Gives whether the body goes on. If not, it starts again, and `restart` says why.
  bool move_body(const std::byte* old, const Activity& activity, std::byte* fresh, Activity& target,
                 std::string& restart);

  const Schema &from_, &to_;
  const sbl_type& type_;
  Purpose purpose_;
  Summary& summary_;
  bool is_same_build_;
  ValueMap values_;
  std::unique_ptr<FrameMigration> frames_;
  /// By old variable and by old state, the new one or `absent`.
  std::vector<std::uint32_t> variables_, states_;
  /// By new variable, whether the monster in hand has had its old value carried to it.
  std::vector<bool> is_carried_;
};

/// Whether the monster's variable at this index is a `var`, or a parameter that did not take its default.
bool was_given(const Schema& schema, std::uint32_t variable, const std::byte* monster);

/// Empty if both builds are of the same kind of monster, perhaps renamed. Otherwise the reason to refuse the load.
std::string difference_of_kind(const Build& from, const Build& to);

}  // namespace gfc::runtime::sbl
