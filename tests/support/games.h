#pragma once

#include <gfc/monsters.h>

#include "engine/hot_reload/live_program.h"
#include "support/scratch.h"

namespace gfc::test {

inline constexpr std::string_view diary_externs = R"(
extern fn say(n: int)
extern fn utter(words: text)
extern fn meddle(n: int)
extern action play(n: int) cancellable
)";

/// The `host` of the externs that Release declares. It logs each as `tick:what`.
struct Diary {
  /// All that has been logged since it was last asked, with spaces between.
  std::string take();
  void add(const std::string& what);

  std::uint32_t tick = 0;
  std::vector<std::string> entries;
  bool is_a_world = false;
  /// Runs in each call of `meddle(n)`.
  std::function<void(sbl_monster& self, std::int32_t n)> meddle;
};

/// A source that has been compiled, with the arena's externs and these:
///
///   `say(n)` logs n, and `utter(words)` the words.
///   `play(n)` takes n ticks, and logs `-n` if it is cancelled.
///   `meddle(n)` runs Diary::meddle.
class Release {
 public:
  /// Throws if it has errors.
  explicit Release(const std::string& source, std::uint32_t tick_rate = 25,
                   engine::Engine engine = engine::Engine::interpreter);

  const sbl_type& type(std::string_view monster = "M") const { return live_.running().type_of(monster); }
  const sbl_program& program() const { return live_.running().program(); }

 private:
  Scratch folder_;
  engine::LiveProgram live_;
};

/// What a load gave.
struct Loaded {
  sbl_loaded result;
  std::string why;
};
Loaded loaded_by(const std::function<sbl_loaded(char* why, std::size_t why_size)>& load);

/// A monster that a game keeps itself, in exactly its own bytes of the heap, so that a sanitiser sees it leave them.
class LoneMonster {
 public:
  explicit LoneMonster(const sbl_type& its_type, std::uint32_t id = 0);

  /// Gives what it logs.
  std::string tick(std::uint32_t count = 1);
  void deliver(std::string_view event, const void* arguments = nullptr);
  std::string save() const;
  Loaded load(std::string_view save);
  Loaded load_struct(std::string_view saved, std::uint64_t layout_hash);

  sbl_monster& base() { return *reinterpret_cast<sbl_monster*>(bytes.data()); }
  std::string state() { return type.states->names[base().state]; }
  std::string variable(std::string_view name);
  std::string_view copy() const { return {bytes.data(), bytes.size()}; }

  const sbl_type& type;
  std::vector<char> bytes;
  Diary diary;
};

/// An sbl_world, whose reports go to its diary as their messages.
class Game : public Diary {
 public:
  explicit Game(const sbl_program& program, std::uint32_t seed = 0);

  sbl_world* world() const { return world_.get(); }
  sbl_entity spawn(const char* kind = "M", const std::vector<sbl_setting>& settings = {}) const;
  bool post(sbl_entity target, const char* event, const std::vector<sbl_setting>& arguments = {}) const;
  /// Gives what it logs.
  std::string run(std::uint32_t ticks = 1);
  std::vector<sbl_entity> list() const;
  std::string variable(sbl_entity monster, std::string_view name) const;
  std::string save() const;
  Loaded load(std::string_view save) const;
  Loaded reload(const sbl_program& program) const;

 private:
  std::unique_ptr<sbl_world, void (*)(sbl_world*)> world_;
};

}  // namespace gfc::test
