// Scripts, JIT-run. Times are ticks of 1/60 s, worked out by hand from the formulas in docs/sba.md.

#include "engine/scripts.h"

#include <utility>

#include "languages/sba/language.h"
#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

using runtime::sba::Role;
using runtime::sba::Timeline;

Timeline perform(const std::string& actor, const std::optional<std::string>& patient = {}, std::uint32_t seed = 0) {
  const Analysed first("actor.sba", actor), second("patient.sba", patient.value_or(""));
  Diagnostics diagnostics;
  return engine::perform_scripts(sba::script_of(first.behaviour()),
                                 patient ? &sba::script_of(second.behaviour()) : nullptr, seed, diagnostics);
}

std::vector<std::uint32_t> ends(const Timeline& timeline, Role who = Role::actor) {
  std::vector<std::uint32_t> ticks;
  for (const auto& action : timeline.actions) {
    if (action.who == who) ticks.push_back(action.end.value());
  }
  return ticks;
}

std::vector<std::string> sounds(const Timeline& timeline) {
  std::vector<std::string> lines;
  lines.reserve(timeline.sounds.size());
  for (const auto& sound : timeline.sounds) lines.push_back(formatted("{} {}", sound.time, sound.file));
  return lines;
}

TEST(Sba, EveryMacroActionTakesItsTime) {
  const Timeline timeline = perform(
      "Reposition: 550, 150, Parabolic, 250\n"  // 500 pixels: 2 s
      "Talk: 400, 20, 5\n"                      // 0.5 s
      "Emotion: sad\n"                          // 1.5 s
      "BodyRotation: 90, 45, true\n"            // 0.5 s
      "Look: left\nDepth: 7\nIdleSync:\n"
      "Burst: 2, 0.5, 1.5\n"  // 0.5 s
      "Idle: 4.05\n"          // 243 ticks
      "Shake: 100, 10, 3\n"   // 1.2 s
      "Rotate: 60, 30\nRotate: 60, -30\n"
      "Idle: 0.001\n");
  EXPECT_THAT(ends(timeline), ElementsAre(120, 150, 240, 270, 270, 270, 270, 300, 543, 615, 645, 705, 706));
  EXPECT_EQ(timeline.duration, 706U);
  EXPECT_THAT(timeline.poses, ElementsAre(::testing::FieldsAre(550, 150, false, 7, 45)));
}

TEST(Sba, AGoalThatLiesTheOtherWayIsMovedByWholeTurns) {
  const Timeline timeline =
      perform("BodyRotation: 360, 90, false\nBodyRotation: 360, -360, true\nBodyRotation: 360, 720, true");
  // To -270, then on to 0, then two turns.
  EXPECT_THAT(ends(timeline), ElementsAre(45, 90, 210));
  EXPECT_EQ(timeline.poses[0].angle, 720);
}

TEST(Sba, TheErrorInADecimalFractionAddsNoTurnAndNoTick) {
  // To 400, on to 512.4, and no further; then 61,443 ticks.
  EXPECT_THAT(
      ends(perform(expanded("BodyRotation: 360, 400, true\n«3 × BodyRotation: 360, 152.4, true⏎»Idle: 1024.05"))),
      ElementsAre(67, 86, 86, 86, 61'529));
}

TEST(Sba, CharactersFaceTheWayTheyMove) {
  const Timeline timeline = perform("Reposition: 100, yGround, Linear, 1e3\nReposition: 100, ySky, Linear, 1e3", "");
  EXPECT_THAT(timeline.poses, ElementsAre(::testing::FieldsAre(100, 150, false, 128, 0),
                                          ::testing::FieldsAre(650, 450, false, 128, 0)));
}

TEST(Sba, BothGoOnInTheTickOfAMeetingWhoeverArrivesLast) {
  const Timeline timeline = perform("IdleSync\nIdle: 2\nIdleSync\nIdleSync\nIdleSync\nIdle: 1",
                                    "Idle: 1\nIdleSync\nIdleSync\nIdleSync\nIdle: 0.5");
  // The actor's fourth has no partner, and waits for the patient's end.
  EXPECT_THAT(ends(timeline), ElementsAre(60, 180, 180, 180, 210, 270));
  EXPECT_THAT(ends(timeline, Role::patient), ElementsAre(60, 60, 180, 180, 210));
}

TEST(Sba, SoundsTakeTheirVariants) {
  const Timeline timeline = perform(
      "Reposition: 310, yGround, Linear, 160\nTalk: 1, 0, 0, LAUGH.wav\nTalk: 1, 0, 0, xxx_intro.wav\nIdle: 0, "
      "Zz.wav\nEmotion:");
  EXPECT_THAT(sounds(timeline),
              ElementsAre("0 hop5.wav", "30 hop5.wav", "60 laugh5.wav", "60 Zz.wav", "60 surprise5.wav"));
  EXPECT_EQ(timeline.actions.back().emotion, "surprise");
}

TEST(Sba, IdlingFollowsTheFormulasAndTheSeed) {
  const Timeline timeline = perform("Idle: 120", {}, 3);
  std::map<std::string, std::uint32_t> last;
  for (const auto& sound : timeline.sounds) {
    // With outgoing at 5: a fart every 4 to 6 s, and a burp every 7.5 to 8.5 s.
    const bool is_fart = sound.file == "fart5.wav";
    EXPECT_NEAR(sound.time - std::exchange(last[sound.file], sound.time), is_fart ? 300 : 480, is_fart ? 60 : 30);
  }
  EXPECT_THAT(last, ElementsAre(::testing::Key("burp5.wav"), ::testing::Key("fart5.wav")));
  EXPECT_EQ(sounds(perform("Idle: 120", {}, 3)), sounds(timeline));
  EXPECT_NE(sounds(perform("Idle: 120", {}, 4)), sounds(timeline));
}

TEST(Sba, ALongScriptKeepsItsOrder) {
  const Timeline timeline = perform(expanded("«100 × Idle: 0.05⏎»"));
  EXPECT_EQ(timeline.duration, 300U);
  EXPECT_EQ(timeline.actions.back().line, 100U);
}

TEST(Sba, TheSpecificationsExample) {
  if (!exists(samples())) GTEST_SKIP();
  EXPECT_THAT(ends(perform(read_file(samples() / "sba/spec.sba"))),
              ElementsAre(105, 135, 201, 267, 333, 423, 513, 531, 549, 549, 549, 669, 789, 909, 909));
}

}  // namespace
}  // namespace gfc::test
