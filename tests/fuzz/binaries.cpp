// Gives bytes to the runtime's loaders, and whatever they accept to its players.

#include <algorithm>
#include <bit>

#include <gfc/atom_writer.h>
#include <gfc/film_player.h>
#include <gfc/movie_player.h>
#include <gfc/scene_stage.h>

#include "fuzz/bundles.h"
#include "fuzz/mutation.h"
#include "fuzz/targets.h"

namespace gfc::test::fuzz {
namespace {

namespace film = runtime::film;
using runtime::as_bytes;

template <typename File>
std::optional<File> load(std::string_view bytes) {
  std::string error;
  std::optional<File> file = File::load(as_bytes(bytes), error);
  require(file || !error.empty(), "a loader says why it refuses");
  return file;
}

/// The bits of `choices` make them.
void play(film::Player& player, std::uint32_t choices) {
  constexpr int most_steps = 200;
  for (int steps = 0; steps < most_steps && player.status() == film::Status::playing; ++steps) {
    const std::span<const film::Choice> open = choices_at(player.record());
    choices = std::rotr(choices, 1);
    const std::optional<film::Step> step =
        player.advance(open.empty() ? film::Choice::none : open[choices % open.size()]);
    require(step.has_value(), "a film that is playing goes on");
    for (const film::Segment& segment : step->segments) runtime::checksum_of(as_bytes(segment.subtitle));
  }
}

void play_and_save(const film::Film& loaded, std::string_view input) {
  const std::uint32_t choices = runtime::checksum_of(as_bytes(input));
  film::Player player(loaded, static_cast<int>(choices % runtime::film_format::ratings + 1)), other(loaded);
  play(player, choices);
  std::string error;
  require(other.restore(as_bytes(player.save()), error) && other.viewer() == player.viewer(), "a save is restored");
}

/// The example with every kind of record.
struct ExampleFilm {
  std::string playlist = largest(".ply"), aux = largest(".aux"), catalogue = largest(".cat"), error;
  film::Film film = film::Film::load(as_bytes(playlist), as_bytes(aux), error).value();
  film::Film catalogued = film::Film::load(as_bytes(playlist), as_bytes(aux), as_bytes(catalogue), error).value();

  static std::string largest(std::string_view extension) {
    return std::ranges::max(built_examples(extension), {}, &std::string::size);
  }
};

const ExampleFilm& example() {
  static const ExampleFilm film;
  return film;
}

std::vector<std::string> saves_of(const film::Film& loaded) {
  std::vector<std::string> saves;
  for (std::uint32_t choices = 0; choices < 4; ++choices) {
    film::Player player(loaded);
    saves.push_back(player.save());
    play(player, choices);
    saves.push_back(player.save());
  }
  return saves;
}

}  // namespace

void attempt_playlist(std::string_view input) {
  std::optional<film::Playlist> playlist = load<film::Playlist>(input);
  if (!playlist) return;
  const film::Aux silent{std::vector<film::Aux::Atom>(playlist->film_count)};
  play_and_save({std::move(*playlist), silent}, input);
  std::string error;
  if (const auto both = film::Film::load(as_bytes(input), as_bytes(example().aux), error)) play_and_save(*both, input);
}

void attempt_aux(std::string_view input) {
  if (!load<film::Aux>(input)) return;
  std::string error;
  if (const auto both = film::Film::load(as_bytes(example().playlist), as_bytes(input), error))
    play_and_save(*both, input);
}

void attempt_viewer(std::string_view input) {
  film::Player player(example().film);
  const film::Viewer before = player.viewer();
  std::string error;
  if (player.restore(as_bytes(input), error)) {
    require(player.save() == input, "a viewer is saved as it was restored");
    require(player.viewer().from < example().film.playlist.records.size(), "a viewer names only the film's records");
    play(player, runtime::checksum_of(as_bytes(input)));
  } else {
    require(!error.empty() && player.viewer() == before, "a refused viewer changes nothing, and is explained");
  }
}

void attempt_tagged_viewer(std::string_view input) {
  film::Player player(example().catalogued), again(example().catalogued);
  std::string message;
  if (!player.restore(as_bytes(sealed(input)), message)) return require(!message.empty(), "a refusal is explained");
  require(again.resume(player.viewer()), "a restored viewer is one that the playlist can have");
  play(player, runtime::checksum_of(as_bytes(input)));
  if (player.status() == film::Status::censor_hole) return;
  require(again.restore(as_bytes(player.save()), message) && again.viewer() == player.viewer(), "a save is restored");
}

void attempt_catalogue(std::string_view input) {
  const std::string bytes = sealed(input);
  if (!load<film::Catalogue>(bytes)) return;
  std::string error;
  if (const auto all = film::Film::load(as_bytes(example().playlist), as_bytes(example().aux), as_bytes(bytes), error))
    play_and_save(*all, input);
}

std::vector<std::string> saved_viewers() { return saves_of(example().film); }

std::vector<std::string> tagged_viewers() { return saves_of(example().catalogued); }

void attempt_scene(std::string_view input) {
  namespace scene = runtime::scene;
  const std::optional<scene::File> file = load<scene::File>(sealed(input));
  if (!file) return;
  const std::array<runtime::sheep::Value, 5> answers{0, -1, INT32_MIN, 0.5, "text"};
  std::size_t calls = input.size();
  const auto host = [&](auto&&...) { return answers[++calls % answers.size()]; };
  const std::array both{*file, *file};
  for (const char* timeblock : {"", "110a", "111p"}) {
    const scene::Stage stage = scene::merge_stage(both, timeblock, host);
    scene::find_camera(stage, "door");
  }
}

void attempt_keys(std::string_view input) {
  namespace movie = runtime::movie;
  const std::optional<movie::Movie> loaded = load<movie::Movie>(sealed(input));
  if (!loaded) return;
  movie::Player player(*loaded);
  movie::Watchers watchers;
  const auto show = [&] {
    player.call(watchers);
    for (std::size_t stream = 0; stream < loaded->streams.size(); ++stream) player.sample(stream);
  };
  const std::uint32_t frames = loaded->frame_count();
  for (const std::uint32_t frame : {0U, 1U, frames / 2, frames - 1, 2U}) {
    player.go_to_frame(frame);
    show();
  }
  player.rewind();
  for (const double time : {0.0, loaded->length / 3, -1.0, loaded->length * 2}) {
    player.advance_to(time);
    show();
  }
}

}  // namespace gfc::test::fuzz
