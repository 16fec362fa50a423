// The player of an exported film. pages/viewer/story.ts gives the shapes of what it builds.

#include <algorithm>

#include <gfc/film_player.h>

#include "preview/players/bridge.h"

namespace gfc::preview::bridge {
namespace {

using namespace runtime::film;

/// Between two films that are shown. The player itself finds a cycle, so this only keeps a tab from seeming frozen.
constexpr std::size_t most_hidden_steps = 1'000'000;

struct Screening {
  std::string aux, catalogue_bytes;
  Film film;
  Catalogue catalogue;
  /// It stands at a film that is to be shown, unless the story cannot go on.
  std::optional<Player> player;
  std::optional<RecordId> last_shown;
};
Screening screening;

Player& current_player() {
  if (!screening.player) fail("the film has not begun");
  return *screening.player;
}

/// Goes on to the next film that is shown, and gives what would pass there by default.
std::optional<Step> seek_film(Player& player) {
  for (std::size_t steps = 0; steps < most_hidden_steps; ++steps) {
    const std::optional<Step> step = player.preview();
    if (!step || step->shows_film) return step;
    player.advance();
  }
  return std::nullopt;
}

/// Gives a text of a record in each language.
void text_field(std::string_view name, RecordId record, const auto& text_in) {
  key(name);
  give_list(screening.catalogue.languages,
            [&](const Catalogue::Language& language) { give(text_in(language.records[record])); });
}

void give_seconds(const Frames& frames) {
  field("from", frames.first / screening.catalogue.fps);
  field("until", (frames.last + 1.0) / screening.catalogue.fps);
}

void give_track(const Step& step) {
  field("record", step.record);
  field("track", step.track.value_or(0));
}

void give_lines(const Step& step) {
  key("lines");
  begin(true);
  for (std::size_t i = 0; i < step.segments.size(); ++i) {
    give_record([&] {
      give_seconds(step.segments[i].frames);
      text_field("subtitle", step.record,
                 [&](const Catalogue::Texts& texts) { return texts.tracks[step.track.value_or(0)][i].subtitle; });
    });
  }
  end();
}

/// A way out of the film that the player stands at, with the film that it leads to.
void give_way(const Player& player, const Step& step, Choice choice) {
  field("choice", static_cast<int>(choice));
  give_track(step);
  give_lines(step);
  Player ahead = player;
  ahead.advance(choice);
  key("next");
  const std::optional<Step> next = seek_film(ahead);
  next ? give_record([&] { give_track(*next); }) : give_nothing();
}

void give_offers(const Player& player) {
  key("offers");
  begin(true);
  for (const Choice choice : {Choice::a, Choice::b}) {
    const std::optional<Step> step = player.preview(choice);
    if (player.record().kind != Kind::loop || !step || step->is_blocked) continue;
    give_record([&] {
      give_way(player, *step, choice);
      text_field("label", step->record, [&](const Catalogue::Texts& texts) { return texts.choices[step->link]; });
    });
  }
  end();
}

void give_hyper(const Player& player) {
  key("hyper");
  const std::optional<Step> step = player.preview(Choice::hit);
  if (player.record().kind != Kind::hyper || !step) return give_nothing();
  give_record([&] {
    give_seconds(player.record().frames);
    field("clicks", player.record().clicks);
    text_field("message", step->record, [](const Catalogue::Texts& texts) { return texts.message; });
    key("hit");
    give_record([&] { give_way(player, *step, Choice::hit); });
  });
}

void give_showing(const Player& player, const Step& step) {
  const Catalogue::Entry& entry = screening.catalogue.records[step.record];
  field("state", "showing");
  field("tag", entry.tag);
  field("isEnding", entry.ending == Catalogue::Ending::marked);
  field("isLoop", player.record().kind == Kind::loop);
  field("fades", step.fade == Fade::in);
  key("byDefault");
  give_record([&] { give_way(player, step, Choice::none); });
  give_offers(player);
  give_hyper(player);
}

/// Goes on to the next film that is shown, and gives that, or why there is none.
void give_place() {
  Player& player = current_player();
  const std::optional<Step> step = seek_film(player);
  give_record([&] {
    field("rating", player.viewer().rating);
    field("points", player.viewer().points);
    if (step) return give_showing(player, *step);
    field("state", player.status() == Status::ended ? "ended" : "stuck");
    const Catalogue::Entry last =
        screening.last_shown ? screening.catalogue.records[*screening.last_shown] : Catalogue::Entry();
    key("ending");
    player.status() == Status::ended&& last.ending == Catalogue::Ending::implied ? give(last.tag) : give_nothing();
  });
}

void give_endings() {
  begin(true);
  for (RecordId id = 0; id < screening.catalogue.records.size(); ++id) {
    if (screening.catalogue.records[id].ending == Catalogue::Ending::none) continue;
    give_record([&] {
      field("tag", screening.catalogue.records[id].tag);
      text_field("name", id, [](const Catalogue::Texts& texts) { return texts.ending; });
    });
  }
  end();
}

}  // namespace

/// Takes the playlist, the aux atoms and the catalogue.
GFC_EXPORTED(open_film) {
  screening.aux = text_argument(1);
  screening.catalogue_bytes = text_argument(2);
  screening.film = load<Film>(text_argument(0), screening.aux, screening.catalogue_bytes);
  screening.catalogue = screening.film.catalogue.value_or(Catalogue());
  give_record([] {
    const bool has_censor = std::ranges::count(screening.film.playlist.records, Kind::censor, &Record::kind) != 0;
    field("highestRating", runtime::film_format::ratings);
    field("hasCensor", has_censor);
    key("languages");
    give_list(screening.catalogue.languages, [](const Catalogue::Language& language) {
      give_record([&] {
        field("code", language.code);
        field("title", language.title);
      });
    });
    key("endings");
    give_endings();
  });
}

/// Takes a rating.
GFC_EXPORTED(begin_story) {
  screening.player.emplace(screening.film, static_cast<int>(number_argument(0)));
  screening.last_shown.reset();
  give_place();
}

/// Takes the choice of one of the ways out of the film that has been shown.
GFC_EXPORTED(leave_film) {
  screening.last_shown = current_player().viewer().at;
  current_player().advance(static_cast<Choice>(number_argument(0)));
  give_place();
}

GFC_EXPORTED(save_story) {
  const std::string saved = current_player().save();
  give_list(saved, [](char byte) { give(static_cast<unsigned char>(byte)); });
}

/// Takes a save. Gives nothing if the player refuses it.
GFC_EXPORTED(restore_story) {
  Player restored(screening.film);
  std::string message;
  Resumed how = Resumed::in_place;
  if (!restored.restore(runtime::as_bytes(text_argument(0)), message, &how)) return give_nothing();
  screening.player = std::move(restored);
  screening.last_shown.reset();
  give_record([&] {
    field("resumed", how == Resumed::in_place ? "inPlace" : how == Resumed::at_start ? "atStart" : "atEarlierChoice");
    key("place");
    give_place();
  });
}

}  // namespace gfc::preview::bridge
