// The player's rules, each worked out by hand.

#include <random>

#include "languages/film/emit/binaries.h"
#include "languages/film/story/playing.h"
#include "support/analysed.h"
#include "support/films.h"
#include "support/json.h"
#include "testing.h"

namespace gfc::test {
namespace {

using namespace runtime::film;

std::string track(std::string_view scores, std::string_view heading = "TRACK") {
  return formatted("{} 0 1 \"\" \"\" {}\n", heading, scores);
}

class Playing : public ::testing::Test, public Scratch {
 protected:
  /// The films that play, each with its track after a colon, or with `-` if it is skipped.
  std::string play(const std::string& text, const std::string& choices, int rating = 4) {
    write("f.mlf", text);
    run = gfc({"run", "f.mlf", "--format", "json", "--choices", choices, "--rating", std::to_string(rating)});
    result = Json::parse(run.out);
    std::string films;
    for (const Json& film : result["films"]) {
      films += (films.empty() ? "" : " ") + film["tag"].get<std::string>() + (film["skipped"] ? "-" : "");
      if (!film["track"].is_null()) films += ':' + film["track"].dump();
    }
    return films;
  }

  Finished run;
  Json result;
};

TEST_F(Playing, ALoopPlaysItsChoicesTrackAndScoresSaturateBySegment) {
  const std::string film = record("ask", "LOOP", {"ask", "ask", "END"},
                                  track("30000 -30000 1 0 0 30000") + track("30000 -30000 0 0 0 30000", "") +
                                      track("-7 8 0 0 0 -7", "") + track("0 0 0 2 3 -10"));
  EXPECT_EQ(play(film, "a,b,default"), "ASK:0 ASK:1 ASK");
  EXPECT_EQ(result["profile"], Json({32760, -32760, 1, 2, 3}));
  EXPECT_EQ(result["points"], 32750);
  EXPECT_EQ(result["ended"], true);
  EXPECT_EQ(play(record("ask", "LOOP", {"END", "END", "END"}, track("1 0 0 0 0 0")), "b"), "ASK");
}

TEST_F(Playing, StopsBeforeAChoiceThatItLacksAndNotesThoseLeftOver) {
  const std::string film = record("a", "SHOT", {"run"}) + record("run", "HYPER", {"END", "a"}, track("0 0 0 0 0 5"));
  EXPECT_EQ(play(film, ""), "A");
  EXPECT_EQ(play(film, "miss"), "A RUN:0 A");
  EXPECT_EQ(result["ended"], false);
  EXPECT_EQ(result["points"], 5);
  EXPECT_EQ(play(film, "MISS, hit,a,b"), "A RUN:0 A RUN:0");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("2 choices left over"));
  for (const char* choices : {"a", "hit,,hit", "left"}) {
    const Finished refused = gfc({"run", "f.mlf", "--format", "json", "--choices", choices});
    EXPECT_EQ(refused.status, 2) << choices;
    EXPECT_EQ(refused.out, "");
  }
  EXPECT_EQ(shell("gfc run f.mlf --choices= --rating 2").out,
            "shot A\nstopped at the hyper `RUN`; profile 0 0 0 0 0; points 0\n");
}

TEST_F(Playing, AsksWhenItIsGivenNoChoices) {
  write("f.mlf", record("ask", "LOOP", {"ask", "run", "ask"}) + record("run", "HYPER", {"END", "ask"}));
  const Finished asked = shell(R"(printf 'A\r\n\nhit\nb\nm\nb\nh' | gfc run f.mlf)");
  EXPECT_EQ(asked.out,
            "loop ASK: a\nloop ASK: default\nloop ASK: b\nhyper RUN: miss\nloop ASK: b\nhyper RUN: hit\n"
            "the end; profile 0 0 0 0 0; points 0\n");
  EXPECT_THAT(asked.err, HasSubstr("the loop `ASK` takes a, b or default"));
  EXPECT_THAT(shell("yes q | gfc run f.mlf").out, HasSubstr("stopped at the loop `ASK`"));
}

TEST_F(Playing, TheWayInChoosesTheTrack) {
  const auto film = [](const std::string& tracks) {
    return record("ask", "LOOP", {"x", "y", "z"}) + record("z", "SHOT", {"hall"}) + record("y", "COUNT", {"hall"}) +
           record("x", "SHOT", {"hall"}) + record("hall", "SHOT", {"END"}, tracks);
  };
  const auto points = [&](const std::string& tracks) {
    std::vector<int> each;
    for (const char* choice : {"default", "b", "a"}) {
      play(film(tracks), choice);
      each.push_back(result["points"]);
    }
    return each;
  };
  const std::string one = "0 0 0 0 0 1", two = "0 0 0 0 0 2";
  EXPECT_THAT(points(track(one) + track(two)), ElementsAre(1, 2, 2));
  EXPECT_THAT(points(track(one, "TRACK FROM x") + track(two, "track from Z")), ElementsAre(2, 0, 1));
  EXPECT_THAT(points(track(one) + track(two, "TRACK FROM y")), ElementsAre(1, 2, 1));
  EXPECT_THAT(points("BACKLINK x y z\n" + track(two, "TRACK FROM z")), ElementsAre(2, 0, 0));
  EXPECT_EQ(play(film(track(one, "TRACK FROM x")), "b"), "ASK HALL");
}

TEST_F(Playing, ASwitchTakesTheNearestAndTheFirstOfATie) {
  const auto film = [](const char* scores) {
    return record("a", "SHOT", {"s"}, track(scores)) +
           record("s", "SWITCH", {"x", "y", "z"}, "DATA 3 3 0 0 0\nDATA 0 0 0 0 5\nDATA 32767 -32768 32767 0 0") +
           record("x", "SHOT", {"END"}) + record("y", "SHOT", {"END"}) + record("z", "SHOT", {"END"});
  };
  EXPECT_EQ(play(film("0 0 0 0 0 0"), ""), "A:0 X");
  EXPECT_THAT(result["controllers"][0]["why"].get<std::string>(), HasSubstr("18, 25, 3221094402"));
  EXPECT_EQ(play(film("0 0 0 0 1 0"), ""), "A:0 Y");
  EXPECT_EQ(play(film("-1 0 0 0 0 0"), ""), "A:0 X");
  // 3,221,159,961 against 3,221,159,962.
  EXPECT_EQ(play(film("-32768 32767 -32768 0 0 0"), ""), "A:0 X");
  EXPECT_EQ(play(film("30000 -30000 0 0 0 0"), ""), "A:0 Z");
}

TEST_F(Playing, ABurnUsesUpItsLinksAndKeepsTheLast) {
  const auto film = [](const char* data) {
    return record("ask", "LOOP", {"b", "END", "END"}) + record("b", "BURN", {"x", "y", "z"}, data) +
           record("x", "SHOT", {"ask"}) + record("y", "SHOT", {"ask"}) + record("z", "SHOT", {"ask"});
  };
  EXPECT_EQ(play(film("DATA 9 0 0 0 0\nDATA 5 0 0 0 0"), "a,a,a,a"), "ASK Y ASK X ASK Z ASK Z");
  EXPECT_EQ(play(film("DATA 9 0 0 0 0\nDATA 5 0 0 0 0\nDATA 1 0 0 0 0"), "a,a,a,a"), "ASK Z ASK Y ASK X ASK X");
}

TEST_F(Playing, ARelayOpensOnceItsCountIsFull) {
  const std::string film = record("ask", "LOOP", {"n", "k", "END"}) + record("n", "COUNT", {"x", "y"}) +
                           record("k", "RELAY", {"shut", "open"}, "DATA n") + record("x", "SHOT", {"ask"}) +
                           record("y", "SHOT", {"ask"}) + record("shut", "SHOT", {"ask"}) +
                           record("open", "SHOT", {"ask"});
  EXPECT_EQ(play(film, "a,b,a,b,a,b"), "ASK X ASK SHUT ASK Y ASK OPEN ASK Y ASK OPEN");
}

TEST_F(Playing, ACensorBlocksAChoiceAndIsOtherwiseAFault) {
  const std::string rest = record("c", "CENSOR", {"<nc>", "x", "x", "END"}) + record("x", "SHOT", {"END"});
  const std::string blocking =
      record("ask", "LOOP", {"c", "END", "y"}, track("0 0 0 0 0 1")) + record("y", "SHOT", {"END"}) + rest;
  EXPECT_EQ(play(blocking, "a", 1), "ASK Y");
  EXPECT_EQ(play(blocking, "a", 2), "ASK:0 X");
  EXPECT_EQ(play(blocking, "a", 4), "ASK:0");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(play(record("ask", "LOOP", {"c", "END", "c"}) + rest, "a", 1), "ASK");
  EXPECT_EQ(result["fault"], "the censor `C` has no link for rating 1");
  EXPECT_EQ(run.status, 1);
}

TEST_F(Playing, WhatWouldGoOnForEverIsStopped) {
  EXPECT_EQ(play(record("a", "SHOT", {"n"}) + record("n", "COUNT", {"n", "a", "d"}) +
                     record("d", "CHANGEDISK", {"n"}, "DATA 1"),
                 ""),
            "A A");
  EXPECT_THAT(result["fault"].get<std::string>(), HasSubstr("with no film between"));
  EXPECT_EQ(play(record("a", "SHOT", {"b"}, track("1 0 0 0 0 0")) + record("b", "SHOT", {"a"}), ""), "A:0 B");
  EXPECT_THAT(result["fault"].get<std::string>(), HasSubstr("with no choice to make"));
  // A rising score is no repeat where a switch reads it.
  EXPECT_EQ(play(record("a", "SHOT", {"s"}, track("1 0 0 0 0 0")) +
                     record("s", "SWITCH", {"a", "END"}, "DATA 0 0 0 0 0\nDATA 5 0 0 0 0"),
                 ""),
            "A:0 A:0 A:0");
  EXPECT_EQ(result["ended"], true);
}

std::string skipping_film() {
  return record("in", "SKIP", {"a"}, "BACKLINK ask START\n" + track("0 0 0 0 0 1") + track("0 0 0 0 0 1")) +
         record("a", "SHOT", {"disk"}, "TRACK 3 9 \"v.voc\" \"Hi\" 0 0 0 0 0 100") +
         record("disk", "CHANGEDISK", {"b"}, "DATA 7") + record("b", "SHOT", {"again"}) +
         record("again", "LEADIN", {"c"}) + record("c", "SHOT", {"out"}) + record("out", "LEADOUT", {"d"}) +
         record("d", "SHOT", {"ask"}) + record("ask", "LOOP", {"in", "in", "END"});
}

TEST_F(Playing, ShotsAreSkippedAfterAWayInThatHasBeenUsed) {
  EXPECT_EQ(play(skipping_film(), "a,b"),
            "IN:1 A:0 B AGAIN C OUT D ASK IN:0 A:0 B AGAIN C OUT D ASK IN:0 A- B- AGAIN C- OUT D");
  EXPECT_EQ(result["points"], 203);
}

TEST(Player, TellsItsHostOfVoicesSubtitlesFadesAndDisks) {
  Analysed built("f.mlf", {{"f.mlf", skipping_film()}, {"v.voc", "OggS..."}});
  const film::Binaries binaries(built.output(".ply"), built.output(".aux"));
  Player player(binaries.film());
  std::string log;
  for (int steps = 0; steps < 27; ++steps) {
    const Step step = player.advance(Choice::a).value();
    if (step.fade != Fade::none) log += formatted("{} {}; ", step.fade == Fade::in ? "in" : "out", step.record);
    if (step.disk) log += formatted("disk {}; ", *step.disk);
    for (const Segment& s : step.segments) {
      if (!s.voice.empty())
        log += formatted("{}-{} {} {}; ", s.frames.first, s.frames.last, s.subtitle, runtime::as_text(s.voice));
    }
  }
  EXPECT_EQ(log, "3-9 Hi OggS...; disk 7; 3-9 Hi OggS...; disk 7; out 2; disk 7; in 5; out 6; in 7; ");
}

Analysed lighthouse() {
  Sources files{{"gfc.toml", read_file(source_root() / "examples/film/gfc.toml")}};
  for (const char* name : {"lighthouse.axi", "lighthouse.net"})
    files[name] = read_file(source_root() / "examples/film" / name);
  return {"lighthouse.axi", files};
}

Choice any_choice(std::mt19937& random) { return static_cast<Choice>(random() % 5); }

TEST(Player, GoesOnFromASaveAsIfItHadNeverStopped) {
  Analysed built = lighthouse();
  const film::Binaries binaries(built.output(".ply"), built.output(".aux"));
  std::mt19937 random(5);
  std::set<RecordId> passed;
  for (int round = 0; round < 2'000; ++round) {
    Player player(binaries.film(), 1 + round % 4);
    while (player.status() == Status::playing) {
      Player restored(binaries.film());
      std::string error;
      ASSERT_TRUE(restored.restore(runtime::as_bytes(player.save()), error)) << error;
      const Choice choice = any_choice(random);
      passed.insert(player.advance(choice)->record);
      restored.advance(choice);
      ASSERT_EQ(restored.viewer(), player.viewer());
    }
    EXPECT_EQ(player.status(), Status::ended);
  }
  // With real profiles too, the example has no part that cannot be seen.
  EXPECT_EQ(passed.size() + 1, binaries.film().playlist.records.size());
}

TEST(Player, StopsWhereOnlySkippedShotsComeRound) {
  const std::string text =
      record("n", "COUNT", {"in"}) + record("in", "SKIP", {"a"}) + record("a", "SHOT", {"s"}, track("1 0 0 0 0 0")) +
      record("s", "SWITCH", {"twice", "END"}, "DATA 0 0 0 0 0\nDATA 9 0 0 0 0") + record("twice", "COUNT", {"n", "a"});
  Analysed built("f.mlf", {{"f.mlf", text}, {"gfc.toml", "levels = {'film/controller-cycle' = 'warn'}"}});
  EXPECT_THAT(summaries(built.warnings()), ::testing::Contains(HasSubstr("film/controller-cycle")));
  const film::Binaries binaries(built.output(".ply"), built.output(".aux"));
  Player player(binaries.film());
  for (int steps = 0; steps < 100; ++steps) player.advance();
  EXPECT_EQ(player.status(), Status::controller_cycle);
}

TEST(Player, KeepsTheBytesOfItsSaves) {
  Analysed built("f.mlf", record("a", "SHOT", {"n"}, track("1 2 3 4 -1 6")) + record("n", "COUNT", {"END"}));
  const film::Binaries binaries(built.output(".ply"), built.output(".aux"));
  Player player(binaries.film(), 2);
  while (player.advance()) {
  }
  using namespace std::string_literals;
  EXPECT_EQ(player.save(),
            "VIEW\0\0\0\x2C\0\0\0\1\xAE\x17\x5F\xB8\0\2\0\3\0\2\0\1\0\2\0\3\0\4\xFF\xFF\0\6\0\0\0\0\0\0\0\1\0\1"s);

  Analysed other("f.mlf", record("n", "COUNT", {"a"}) + record("a", "SHOT", {"END"}));
  const film::Binaries others(other.output(".ply"), other.output(".aux"));
  std::string error;
  EXPECT_FALSE(Player(others.film()).restore(runtime::as_bytes(player.save()), error));
  EXPECT_THAT(error, HasSubstr("another playlist"));
}

TEST(Player, RefusesOrSurvivesAnyDamage) {
  Analysed built = lighthouse();
  const std::string playlist = built.output(".ply"), aux = built.output(".aux");
  const film::Binaries whole(playlist, aux);
  Player halfway(whole.film());
  for (int step = 0; step < 14; ++step) halfway.advance(Choice::a);
  const std::array<std::string, 3> clean{playlist, aux, halfway.save()};

  std::mt19937 random(3);
  const auto plays = [&](const std::array<std::string, 3>& files, bool with_save) {
    std::string error;
    const auto film = Film::load(runtime::as_bytes(files[0]), runtime::as_bytes(files[1]), error);
    std::optional<Player> player;
    if (film) player.emplace(*film);
    const bool is_loaded = film && (!with_save || player->restore(runtime::as_bytes(files[2]), error));
    EXPECT_EQ(is_loaded, error.empty());
    for (int step = 0; step < 100 && is_loaded; ++step) player->advance(any_choice(random));
    return is_loaded;
  };
  ASSERT_TRUE(plays(clean, true));
  for (std::size_t file = 0; file < clean.size(); ++file) {
    for (std::size_t at = 0; at < clean[file].size(); ++at) {
      auto files = clean;
      for (const int flipped : {1, 2, 0x40, 0xFF}) {
        files[file][at] = static_cast<char>(clean[file][at] ^ flipped);
        plays(files, file == 2);
      }
      files[file].resize(at);
      EXPECT_FALSE(plays(files, file == 2)) << file << " cut at " << at;
    }
  }
}

}  // namespace
}  // namespace gfc::test
