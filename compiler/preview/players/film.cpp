#include <algorithm>

#include "languages/film/story/narration.h"
#include "languages/film/story/outlook.h"
#include "preview/players/bridge.h"

namespace gfc::preview::bridge {
namespace {

using runtime::film::Player;
using runtime::film::Step;
using runtime::film::Viewer;

/// Between two choices. It is several times what a playlist has room for.
constexpr std::size_t most_steps = 50'000;

struct OpenFilm {
  std::string aux;
  runtime::film::Film film;
  film::Film names;
};

OpenFilm& open_film() {
  static OpenFilm instance;
  return instance;
}

void give_step(const Step& step) {
  field("component", step.record);
  field("link", step.link);
  field("isBlocked", step.is_blocked);
  key("track");
  step.track ? give(static_cast<double>(*step.track)) : give_nothing();
}

void give_passage(const Step& step, const Player& player, const film::Narrator& narrator) {
  const bool is_film = narrator.record(step.record).is_film();
  give_record([&] {
    give_step(step);
    field("isSkipped", is_film && !step.shows_film);
    field("reason", is_film ? "" : narrator.reason(step, player.viewer()));
  });
}

/// Gives the choices' legs, each with the steps from that choice to the next. The first leg has no choice.
/// `stops` gets the viewer at the end of each.
film::Stop give_legs(Player& player, const std::vector<std::string>& choices, const film::Narrator& narrator,
                     std::vector<Viewer>& stops) {
  const auto passed = [&](const Step& step) { give_passage(step, player, narrator); };
  begin(true);
  begin(true);
  film::Stop stop = film::play_until_choice(player, most_steps, passed);
  stops.push_back(player.viewer());
  end();
  for (const std::string& name : choices) {
    const std::optional<film::Choice> choice = film::choice_named(name);
    if (stop != film::Stop::choice || std::ranges::count(choices_at(player.record()), choice) == 0) break;
    begin(true);
    passed(*player.advance(*choice));
    stop = film::play_until_choice(player, most_steps, passed);
    stops.push_back(player.viewer());
    end();
  }
  end();
  return stop;
}

/// Gives the number of choices after which no end could be reached any more, or nothing while one may be.
void give_point_of_no_return(const std::vector<Viewer>& stops) {
  const auto is_lost = [](const Viewer& viewer) { return film::story::is_too_late(open_film().film, viewer); };
  if (!is_lost(stops.back())) {
    give_nothing();
    return;
  }
  // Each answer takes a search, and a viewer who is lost stays so.
  const auto first = std::partition_point(stops.begin(), stops.end() - 1, std::not_fn(is_lost));
  give(static_cast<double>(first - stops.begin()));
}

}  // namespace

/// Takes the playlist, the aux atoms, the tags and the traits.
GFC_EXPORTED(open) {
  OpenFilm& opened = open_film();
  opened.aux = text_argument(1);
  opened.film = load<runtime::film::Film>(text_argument(0), opened.aux);
  opened.names = {};
  std::vector<film::Component>& components = opened.names.components;
  for (const std::string& tag : lines_argument(2))
    components.push_back({tag, {}, opened.film.playlist.records.at(components.size()).kind});
  const std::vector<std::string> traits = lines_argument(3);
  for (std::size_t score = 0; score < opened.names.traits.size(); ++score)
    opened.names.traits[score] = traits.at(score);
}

/// Takes a rating and the choices, and plays from the start until they run out, or one does not fit.
GFC_EXPORTED(play) {
  const OpenFilm& opened = open_film();
  const film::Narrator narrator(opened.names, opened.film);
  Player player(opened.film, static_cast<int>(number_argument(0)));
  give_record([&] {
    key("legs");
    std::vector<Viewer> stops;
    const film::Stop stop = give_legs(player, lines_argument(1), narrator, stops);
    key("tooLateAfter");
    give_point_of_no_return(stops);
    field("at", player.viewer().at);
    field("fault", narrator.fault(stop, player.viewer()));
    field("points", player.viewer().points);
    key("profile");
    give_numbers(player.viewer().profile);
    key("offers");
    const auto offers = stop == film::Stop::choice ? choices_at(player.record()) : std::span<const film::Choice>();
    give_list(offers, [&](film::Choice choice) {
      give_record([&] {
        field("choice", film::name_of(choice));
        give_step(*player.preview(choice));
      });
    });
  });
}

}  // namespace gfc::preview::bridge
