#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <gfc/atom_reader.h>
#include <gfc/dictionary.h>
#include <gfc/jit.h>
#include <gfc/timeline.h>

/// Animates sentences. It reads no file, draws nothing and plays nothing: it tells the game what to.
namespace gfc::runtime::sba {

/// In pixels, with y downward.
inline constexpr float stage_width = 800;
inline constexpr float stage_height = 600;

/// Takes a picture's pixel (x, y) to (a x + c y + e, b x + d y + f) on the stage, as SVG's matrix() does.
struct Transform {
  float a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

  bool operator==(const Transform&) const = default;
};

struct Sprite {
  /// Points into the dictionary that the stage was given.
  const sba_image* image;
  Transform transform;
  /// From 0 at the front to 255 at the back.
  std::int32_t depth;
  /// Absent for the background.
  std::optional<Role> who;

  bool operator==(const Sprite&) const = default;
};

class Renderer {
 public:
  virtual ~Renderer() = default;
  virtual void draw(const Sprite& sprite) = 0;
};

struct SoundEvent {
  Role who;
  /// In ticks from the start of its sentence.
  std::uint32_t time;
  /// One of the dictionary's `sounds`.
  const char* path;

  bool operator==(const SoundEvent&) const = default;
};

/// Who plays a role, and by which script. Either is null where there is none.
struct Casting {
  const sba_character* character = nullptr;
  const sba_script* script = nullptr;
};

class Stage {
 public:
  /// The dictionary must outlive the stage. The seed varies the idle noises.
  explicit Stage(const sba_dictionary& dictionary, std::uint32_t seed = 0);
  Stage(Stage&&) noexcept;
  Stage& operator=(Stage&&) noexcept;
  ~Stage();

  /// Starts a sentence in place of the last. Words are in any letter case, and the action is in its basic form. The
  /// patient may be empty, and an empty background keeps the last. Gives false, and changes nothing, if the dictionary
  /// lacks a word.
  // NOLINTNEXTLINE(readability-identifier-naming): the specification's name.
  bool animateSentence(std::string_view actor, std::string_view action, std::string_view patient = {},
                       std::string_view background = {});

  /// Lets `dt` seconds pass. The stage moves in whole ticks and keeps the remainder, so the story depends only on the
  /// sum. The game's own clock is not used. Gives the part of `dt` that came after the sentence's end, to be
  /// handed on to the next.
  double tick(double time, double dt);
  /// Whether the sentence is over, or has reached `longest_timeline`. The stage then keeps its last picture.
  bool has_ended() const;

  /// From back to front.
  std::vector<Sprite> draw_list() const;
  void draw(Renderer& renderer) const;
  /// The sounds that have started since the last call, in order, in this sentence or an earlier one.
  std::vector<SoundEvent> take_sounds();

  /// Null until a sentence has named one. The game loops its sound.
  const sba_background* background() const;
  /// From 0 to 1, and at first 1.
  float background_volume() const;
  void set_background_volume(float volume);

  Casting casting(Role role) const;
  /// What has happened in this sentence so far. It also has the sounds whose files are missing.
  Timeline timeline() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// These load what `gfc build --emit bytecode` wrote, for a dictionary or for a script that is in none. They take any
/// bytes, and keep no pointer to them. They give null and set `error` if the file is damaged.
std::shared_ptr<const sba_dictionary> load_dictionary(Bytes bytes, std::string& error);
std::shared_ptr<const sbl_type> load_script(Bytes bytes, std::string& error);

/// What a JIT must be given for the scripts that a stage is to run.
std::span<const gfc_extern> stage_externs();

}  // namespace gfc::runtime::sba
