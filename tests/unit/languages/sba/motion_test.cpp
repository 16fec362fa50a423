// What the macro-actions draw. The expected values are worked out by hand from docs/sba-reference.md and docs/stage.md.
// At rest, a character of 100 by 200 at xLeft has its top left at (100, 350).

#include <cmath>
#include <numbers>
#include <random>

#include "languages/sba/macro_actions.h"
#include "support/dictionaries.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using runtime::sba::Sprite;
using runtime::sba::Transform;
using Frames = std::vector<std::vector<Sprite>>;

struct Point {
  double x, y;
};

Point place(const Sprite& sprite, double x, double y) {
  const auto [a, b, c, d, e, f] = sprite.transform;
  return {a * x + c * y + e, b * x + d * y + f};
}

MATCHER_P2(is_at, x, y, "") {
  *result_listener << "is at " << arg.x << ", " << arg.y;
  return std::abs(arg.x - x) < 0.01 && std::abs(arg.y - y) < 0.01;
}

auto near(double value) { return ::testing::DoubleNear(value, 0.01); }

/// Of a picture's upright, counterclockwise on the stage.
double angle_of(const Sprite& sprite) {
  return std::atan2(sprite.transform.c, sprite.transform.d) * 180 / std::numbers::pi;
}
Point feet(const std::vector<Sprite>& frame) { return place(frame[SBA_BODY], 50, 200); }
Point middle(const std::vector<Sprite>& frame) { return place(frame[SBA_BODY], 50, 100); }

/// One script, played by one character. The frames' pictures are gone.
Frames play(const std::string& script, const std::string& metadata = "") {
  return frames_of(Compiled({{"Actions/go_actor0.sba", script}, {"Metadata/it.meta", metadata}}).start("it", "go"));
}

TEST(SbaMotion, HopsAreLowerForTheHeavyAndHigherForTheStrong) {
  // Two hops of 30 ticks.
  const std::string script = "Reposition: 310, yGround, Linear, 160";
  const Frames frames = play(script);
  EXPECT_THAT(feet(frames[15]), is_at(190, 550 - 26));
  EXPECT_THAT(feet(frames[30]), is_at(230, 550));
  EXPECT_THAT(feet(frames[45]), is_at(270, 550 - 26));
  EXPECT_EQ(frames[60][SBA_BODY].transform, (Transform{.e = 260, .f = 350}));
  EXPECT_THAT(feet(play(script, "weight = 9\nstrength = 0")[15]), is_at(190, 550 - 9));
  EXPECT_THAT(feet(play(script + ", yup.wav", "weight = 0\nstrength = 9")[15]), is_at(190, 550 - 45));
}

TEST(SbaMotion, AnArcIsOneParabolaAndLowerForTheHeavy) {
  // 60 + 0.4 × 300 pixels high, in 60 ticks.
  const std::string script = "Reposition: 450, yGround, Parabolic, 300";
  const Frames frames = play(script, "weight = 0");
  EXPECT_THAT(middle(frames[15]), is_at(225, 450 - 135));
  EXPECT_THAT(middle(frames[30]), is_at(300, 450 - 180));
  EXPECT_THAT(middle(frames[60]), is_at(450, 450));
  EXPECT_THAT(middle(play(script, "weight = 7")[30]), is_at(300, 450 - 90));
}

TEST(SbaMotion, ACharacterTiltsForwardToFlyAndLandsUpright) {
  const Frames frames =
      play("Reposition: 550, ySky, Linear, 500\nLook: left\nTalk: 2, 0.01, 100\nReposition: 150, yGround, Linear, 500");
  EXPECT_THAT(angle_of(frames[15][SBA_BODY]), near(-27.5));
  EXPECT_THAT(angle_of(frames[45][SBA_BODY]), near(-55));
  EXPECT_THAT(angle_of(frames[70][SBA_BODY]), near(55));
  EXPECT_THAT(middle(frames[70]), is_at(550, 150));
  EXPECT_EQ(frames.back()[SBA_BODY].transform, (Transform{.a = -1, .e = 200, .f = 350}));
}

TEST(SbaMotion, TheJawAndTheHeadOpenAboutTheirPivotsByTheFormulas) {
  for (const int outgoing : {0, 4, 9}) {
    // Twice in a second, at one and a half times the size.
    const Frames frames =
        play("Talk: 120, 30, 2", formatted("outgoing = {}\njaw_pivot = 20, 60\nhead_pivot = 30, 50", outgoing));
    for (const auto& [tick, open] : {std::pair(0, 0.0), {5, 0.5}, {15, 1.5}, {30, 0.0}, {45, 1.5}, {60, 0.0}}) {
      const std::vector<Sprite>& frame = frames.at(tick);
      EXPECT_THAT(angle_of(frame[SBA_JAW]), near(-outgoing * open));
      EXPECT_THAT(angle_of(frame[SBA_HEAD]), near((2 * outgoing + 10) * open));
      EXPECT_THAT(place(frame[SBA_JAW], 20, 60), is_at(120, 410));
      EXPECT_THAT(place(frame[SBA_HEAD], 30, 50), is_at(130, 400));
      EXPECT_EQ(frame[SBA_BODY].transform, (Transform{.e = 100, .f = 350}));
    }
  }
}

TEST(SbaMotion, TheBodyTurnsCounterclockwiseWhicheverWayItFaces) {
  for (const std::string look : {"Look: right\n", "Look: left\n"}) {
    const Frames frames = play(look + "BodyRotation: 90, 90, true", "body_pivot = 50, 150");
    for (const int part : {SBA_BODY, SBA_JAW, SBA_HEAD}) {
      EXPECT_THAT(angle_of(frames[20][part]), near(30));
      EXPECT_THAT(place(frames[60][part], 50, 150), is_at(150, 500));
      EXPECT_THAT(place(frames[60][part], 50, 0), is_at(0, 500));
    }
  }
}

TEST(SbaMotion, ShakeRocksBothWaysAndRotateTurnsOnlyTheHead) {
  const Frames frames = play("Shake: 40, 10, 1\nRotate: 30, -30", "jaw_pivot = 20, 60");
  for (const auto& [tick, angle] : {std::pair(0, 0), {15, 10}, {30, 0}, {45, -10}, {60, 0}, {120, 0}})
    EXPECT_THAT(angle_of(frames.at(tick)[SBA_BODY]), near(angle)) << tick;
  for (const int part : {SBA_JAW, SBA_HEAD}) {
    EXPECT_THAT(angle_of(frames[80][part]), near(-10));
    EXPECT_THAT(angle_of(frames[120][part]), near(-30));
    EXPECT_THAT(place(frames[120][part], 20, 60), is_at(120, 410));
  }
}

TEST(SbaMotion, TheEmotionsLookUnlikeEachOtherAndEndAtRest) {
  std::vector<Frames> acted{play("Talk: 4, 0.003, 1000")};
  for (const std::string_view emotion : sba::emotions) acted.push_back(play(formatted("Emotion: {}", emotion)));
  for (std::size_t first = 1; first < acted.size(); ++first) {
    ASSERT_EQ(acted[first].size(), 91U);
    for (const Sprite& sprite : acted[first].back()) EXPECT_EQ(sprite.transform, (Transform{.e = 100, .f = 350}));
    for (std::size_t second = 0; second < first; ++second) {
      double apart = 0;
      for (std::size_t tick = 0; tick < 90; ++tick) {
        const Point one = place(acted[first][tick][SBA_HEAD], 100, 0),
                    other = place(acted[second][tick][SBA_HEAD], 100, 0);
        apart += std::hypot(one.x - other.x, one.y - other.y) / 90;
      }
      EXPECT_GT(apart, 25) << "pixels between the foreheads of " << first << " and " << second;
    }
  }
}

TEST(SbaMotion, ABurstGrowsInFrontAndAnEmblemShowsOverTheHead) {
  const Compiled words({{"Actions/go_actor0.sba", "Burst: 1, 0.5, 1.5, POW.ktai, none.wav\nEmotion: sad"},
                        {"Metadata/it.meta", ""},
                        {"Images/Pow.png", png_of(40, 20)},
                        {"Images/emotion_sad.png", png_of(10, 10)}});
  const Frames frames = frames_of(words.start("it", "go", "it"));
  for (const auto& [tick, scale] : {std::pair(29, 1.0), {59, 1.5}}) {
    const Sprite& burst = frames.at(tick).back();
    EXPECT_STREQ(burst.image->path, "Images/Pow.png");
    EXPECT_THAT(place(burst, 20, 10), is_at(220, 385));
    EXPECT_THAT(place(burst, 40, 10), is_at(220 + 20 * scale, 385));
  }
  EXPECT_STREQ(frames[100].back().image->path, "Images/emotion_sad.png");
  EXPECT_LT(place(frames[100].back(), 5, 5).y, place(frames[100][SBA_HEAD], 50, 0).y);
  EXPECT_EQ(frames.back().size(), 6U);
}

TEST(SbaMotion, AnIdlerBreathesAndOpensItsMouthToBurp) {
  const Compiled words({{"Actions/go_actor0.sba", "Idle: 9"}, {"Metadata/it.meta", ""}, {"SFX/burp5.wav", ""}});
  runtime::sba::Stage stage = words.start("it", "go");
  stage.tick(0, 9);
  const std::uint32_t burp = stage.take_sounds().at(0).time;
  const Frames frames = frames_of(words.start("it", "go"));
  const auto gape = [&](std::uint32_t tick) {
    return angle_of(frames[tick][SBA_HEAD]) - angle_of(frames[tick][SBA_JAW]);
  };
  EXPECT_THAT(gape(burp - 1), near(0));
  EXPECT_NEAR(gape(burp + 12), 25, 1);
  // A breath takes two seconds, and is 2% of its height.
  EXPECT_NEAR(place(frames[30][SBA_BODY], 50, 0).y, 346, 0.1);
  EXPECT_NEAR(place(frames[90][SBA_BODY], 50, 0).y, 354, 0.1);
}

TEST(SbaMotion, AGestureThatIsCutShortIsNeitherFrozenNorResumed) {
  // With `outgoing` at 9, some of these end in the middle of a fart.
  const Compiled words(
      {{"Actions/go_actor0.sba", "Idle: 2\nShake: 40, 1, 1\nIdle: 0.01"}, {"Metadata/it.meta", "outgoing = 9"}});
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const Frames frames = frames_of(words.start("it", "go", "it", seed));
    EXPECT_THAT(feet(frames.at(126)), is_at(150, 550)) << seed;
    EXPECT_EQ(frames.back().back().transform, (Transform{.a = -1, .e = 700, .f = 350})) << seed;
  }
}

TEST(SbaMotion, PicturesOfUnequalSizesAreStacked) {
  const Compiled words({{"Actions/go_actor0.sba", "Talk: 40, 20, 1"},
                        {"Metadata/it.meta", ""},
                        {"Images/it_body.png", png_of(100, 120)},
                        {"Images/it_jaw.png", png_of(60, 20)},
                        {"Images/it head.png", png_of(80, 50)}});
  const Frames frames = frames_of(words.start("it", "go"));
  EXPECT_THAT(place(frames[0][SBA_BODY], 0, 0), is_at(100, 430));
  EXPECT_THAT(place(frames[0][SBA_JAW], 60, 20), is_at(180, 430));
  EXPECT_THAT(place(frames[0][SBA_HEAD], 80, 0), is_at(190, 360));
  EXPECT_THAT(place(frames[30][SBA_JAW], 0, 0), is_at(120, 410));
  EXPECT_THAT(place(frames[30][SBA_HEAD], 0, 50), is_at(110, 410));
}

std::string random_script(std::mt19937& random) {
  const auto up_to = [&](std::size_t most) { return random() % (most + 1); };
  std::string script;
  for (int line = 0; line < 12; ++line) {
    const std::array lines{formatted("Reposition: {}, {}, {}, {}", up_to(800), up_to(600),
                                     up_to(1) == 0 ? "Linear" : "Parabolic", 700 + up_to(900)),
                           formatted("Talk: {}, {}, {}", 200 + up_to(300), up_to(30), up_to(4)),
                           formatted("Emotion: {}", up_to(3) == 0 ? "" : sba::emotions.at(up_to(6))),
                           formatted("BodyRotation: 2000, {}, {}", up_to(700), up_to(1) == 0),
                           formatted("Shake: 300, {}.5, {}", up_to(20), up_to(3)),
                           formatted("Rotate: 200, -{}", up_to(40)),
                           formatted("Burst: 3, 0.{}, 1.2", up_to(9)),
                           formatted("Idle: {}.3", up_to(1)),
                           formatted("Depth: {}", up_to(255)),
                           std::string("Look: left"),
                           std::string("IdleSync:")};
    script += lines.at(up_to(lines.size() - 1)) + '\n';
  }
  return script;
}

TEST(SbaMotion, BothEnginesDrawTheSameBits) {
  std::mt19937 random(6);
  Sources files;
  constexpr int count = 8;
  for (int i = 0; i < count; ++i) {
    for (const char* role : {"actor", "patient"})
      files[formatted("Actions/v{}_{}0.sba", i, role)] = random_script(random);
    for (const std::string_view trait : runtime::sba::trait_names)
      files[formatted("Metadata/c{}.meta", i)] += formatted("{} = {}\n", trait, random() % 10);
  }
  for (const std::string_view burst : sba::bursts) files[formatted("Images/{}.png", burst)] = png_of(9, 9);
  const Compiled jit(files), interpreted(files, engine::Engine::interpreter);
  for (int i = 0; i < count; ++i) {
    const auto act = [&](const Compiled& words) {
      std::vector<std::pair<std::string, Transform>> drawn;
      for (const auto& frame :
           frames_of(words.start(formatted("c{}", i), formatted("v{}", i), formatted("c{}", (i + 1) % count), i))) {
        for (const Sprite& sprite : frame) drawn.emplace_back(sprite.image->path, sprite.transform);
      }
      return drawn;
    };
    EXPECT_TRUE(act(jit) == act(interpreted)) << "verb " << i;
  }
}

}  // namespace
}  // namespace gfc::test
