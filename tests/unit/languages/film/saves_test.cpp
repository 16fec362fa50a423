// Viewers that are saved by tag, and restored in a patched film.

#include <random>

#include <gfc/film_player.h>

#include "languages/film/story/playing.h"
#include "story_reference.h"
#include "support/analysed.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using runtime::as_bytes;
using runtime::film::Choice;
using runtime::film::Player;
using runtime::film::Resumed;

/// A film as a game loads it, with its catalogue.
class Release {
 public:
  explicit Release(const std::string& text, const std::string& settings = "") {
    Analysed built("f.mlf", {{"f.mlf", text}, {"gfc.toml", settings + lenient}});
    playlist = built.output(".ply");
    aux_ = built.output(".aux");
    catalogue_ = built.output(".cat");
    std::string error;
    film = runtime::film::Film::load(as_bytes(playlist), as_bytes(aux_), as_bytes(catalogue_), error).value();
  }

  std::string tag(runtime::film::RecordId id) const { return std::string(film.catalogue->records[id].tag); }

  /// Makes the choices, and saves on coming to the record.
  std::string save_at(const std::string& place, const std::vector<Choice>& choices = {}) const {
    Player player(film, 3);
    for (auto choice = choices.begin(); choice != choices.end() || tag(player.viewer().at) != place;)
      player.advance(player.record().takes_choice() ? *choice++ : Choice::none).value();
    return player.save();
  }

  struct Restored {
    Player player;
    Resumed how = Resumed::in_place;
    std::string message;
  };

  Restored restore(const std::string& saved) const {
    Restored restored{Player(film)};
    EXPECT_TRUE(restored.player.restore(as_bytes(saved), restored.message, &restored.how)) << restored.message;
    return restored;
  }

  /// The films up to the next choice, after these choices.
  std::string films_after(const std::string& saved, const std::vector<Choice>& choices = {}) const {
    Player player = restore(saved).player;
    std::vector<std::string> tags;
    const auto note = [&](const runtime::film::Step& step) {
      if (step.shows_film) tags.push_back(tag(step.record) + (step.track ? formatted(":{}", *step.track) : ""));
    };
    film::play_until_choice(player, 100, note);
    for (const Choice choice : choices) {
      player.advance(choice);
      film::play_until_choice(player, 100, note);
    }
    return joined(tags, " ");
  }

  std::string playlist;
  runtime::film::Film film;

 private:
  static constexpr const char* lenient =
      "\n[levels]\n\"film/no-way-out\" = \"allow\"\n\"film/controller-cycle\" = \"allow\"\n\"film/censor-hole\" = "
      "\"allow\"\n";
  std::string aux_, catalogue_;
};

std::string scoring(std::string_view scores) { return formatted("TRACK 0 1 \"\" \"\" {}\n", scores); }

TEST(ViewerSaves, SurviveAChangeToAHyper) {
  const std::string text = record("run", "HYPER", {"won", "END"}) + record("won", "SHOT", {"END"});
  const Release patched(replaced(text, "\"\" 1", "\"\" 2"));
  const Release::Restored restored = patched.restore(Release(text).save_at("WON", {Choice::hit}));
  EXPECT_EQ(patched.tag(restored.player.viewer().at), "WON");
  EXPECT_EQ(restored.player.viewer().rating, 3);
  EXPECT_EQ(restored.how, Resumed::in_place);
  EXPECT_EQ(restored.message, "");
}

TEST(ViewerSaves, StayInTheirFilmWhenThePlaylistKeepsItsBytes) {
  const std::string left = record("left", "SHOT", {"END"}), right = record("right", "SHOT", {"END"});
  const Release first(record("ask", "LOOP", {"left", "right", "END"}) + left + right);
  const Release swapped(record("ask", "LOOP", {"right", "left", "END"}) + right + left);
  ASSERT_EQ(first.playlist, swapped.playlist);
  EXPECT_EQ(swapped.films_after(first.save_at("LEFT", {Choice::a})), "LEFT");
}

TEST(ViewerSaves, GoBackToTheLatestChoiceThatIsLeftAsTheViewerWasThen) {
  const std::string start = record("one", "LOOP", {"two", "two", "two"}, scoring("a+1") + scoring("a+2"));
  const std::string door = record("key", "COUNT", {"cave"}) + record("door", "RELAY", {"shut", "END"}, "DATA key") +
                           record("shut", "SHOT", {"END"});
  const std::string two = record("two", "LOOP", {"key", "door", "door"}, scoring("a+10 points+7") + scoring(""));
  const std::string saved =
      Release(start + two + door + record("cave", "SHOT", {"door"})).save_at("CAVE", {Choice::b, Choice::a});

  for (const std::string& leftover : {std::string(), record("cave", "SHOT", {"door"})}) {
    const Release cut(joined({start, two, replaced(door, "LINK cave", "LINK door"), leftover}, ""));
    const Release::Restored restored = cut.restore(saved);
    EXPECT_EQ(restored.how, Resumed::at_earlier_choice);
    EXPECT_EQ(restored.message, "`CAVE` is no longer in the story, so the viewer is back at the choice `TWO`");
    EXPECT_EQ(restored.player.viewer().profile[0], 2);
    EXPECT_EQ(restored.player.viewer().points, 0);
    EXPECT_EQ(cut.films_after(saved, {Choice::b}), "SHUT");
  }

  const Release shorter(replaced(start, "two", "END"));
  EXPECT_EQ(shorter.tag(shorter.restore(saved).player.viewer().at), "ONE");
  EXPECT_EQ(shorter.restore(saved).player.viewer().profile[0], 0);
  const Release other(record("new", "SHOT", {"END"}));
  EXPECT_EQ(other.restore(saved).how, Resumed::at_start);
  EXPECT_EQ(other.restore(saved).player.viewer(), Player(other.film, 3).viewer());
}

TEST(ViewerSaves, KeepWhichScenesAreBurntWhenTheirLinksMove) {
  const std::string rooms = record("x", "SHOT", {"ask"}) + record("y", "SHOT", {"ask"}) + record("z", "SHOT", {"ask"});
  const std::string ask = record("ask", "LOOP", {"pick", "END", "END"});
  const Release first(ask + record("pick", "BURN", {"x", "y", "z"}, "DATA a+1\nDATA a+2") + rooms);
  const Release moved(ask + record("pick", "BURN", {"y", "x", "z"}, "DATA a+2\nDATA a+1") + rooms);
  EXPECT_EQ(moved.films_after(first.save_at("ASK", {Choice::a}), {Choice::a, Choice::a}), "Y Z");
}

TEST(ViewerSaves, KeepTheWayInWhenAShotIsPutBetween) {
  const std::string ask = record("ask", "LOOP", {"x", "y", "END"}) + record("x", "SHOT", {"hall"});
  const std::string hall = record("hall", "SHOT", {"END"}, scoring("") + scoring(""));
  const std::string saved = Release(ask + record("y", "SHOT", {"hall"}) + hall).save_at("HALL", {Choice::b});
  EXPECT_EQ(Release(ask + record("y", "SHOT", {"new"}) + record("new", "SHOT", {"hall"}) + hall).films_after(saved),
            "HALL:1");
}

TEST(ViewerSaves, ScoresFollowTheirTraitsNames) {
  const std::string text = record("x", "SHOT", {"y"}, scoring("1 2 3 4 5 0")) + record("y", "SHOT", {"END"});
  const std::string saved = Release(text, "[film]\ntraits = ['brave', 'kind', 'sly']").save_at("Y");
  const Release patched(text, "[film]\ntraits = ['kind', 'new', 'cunning', 'brave']");
  EXPECT_THAT(patched.restore(saved).player.viewer().profile, ElementsAre(2, 0, 3, 1, 5));
}

TEST(ViewerSaves, GoOnAsIfNeverStoppedWhateverTheOrderOfTheRecords) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    const std::string text = RandomStory(seed, true).text();
    // A new first record moves every offset, and adds a way in to none but the old first.
    const Release first(record("in", "SHOT", {"P0"}) + text);
    const Release moved(record("logo", "COUNT", {"in"}) + record("in", "SHOT", {"P0"}) + text);
    std::mt19937 random(seed);
    Player player(first.film, static_cast<int>(1 + seed % 4));
    player.advance();
    player.advance();
    for (int steps = 0; steps < 40 && player.status() == runtime::film::Status::playing; ++steps) {
      const std::string saved = player.save();
      ASSERT_EQ(first.restore(saved).player.save(), saved) << seed;
      Player patched = moved.restore(saved).player;
      const auto choice = static_cast<Choice>(random() % 5);
      const runtime::film::Step step = player.advance(choice).value(), same = patched.advance(choice).value();
      ASSERT_EQ(std::tuple(first.tag(step.record), step.link, step.track, step.shows_film, step.word_after),
                std::tuple(moved.tag(same.record), same.link, same.track, same.shows_film, same.word_after))
          << seed;
      ASSERT_EQ(player.viewer().profile, patched.viewer().profile);
    }
  }
}

TEST(ViewerSaves, OneFromWithoutACatalogueOpensWithOneButNotTheReverse) {
  const Release release(record("x", "SHOT", {"n"}) + record("n", "COUNT", {"x", "END"}));
  const runtime::film::Film bare{release.film.playlist, release.film.aux};
  Player old(bare);
  for (int step = 0; step < 3; ++step) old.advance();
  const Player upgraded = release.restore(old.save()).player;
  EXPECT_EQ(upgraded.viewer(), old.viewer());
  EXPECT_EQ(release.restore(upgraded.save()).player.viewer(), old.viewer());
  std::string error;
  EXPECT_FALSE(old.restore(as_bytes(upgraded.save()), error));
  EXPECT_THAT(error, HasSubstr("catalogue"));
}

}  // namespace
}  // namespace gfc::test
