// The stage: casting, the metadata formulas, time, sounds, and the ways that it gets a dictionary.

#include <cmath>
#include <random>
#include <utility>

#include <nlohmann/json.hpp>

#include "languages/sba/macro_actions.h"
#include "support/dictionaries.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using runtime::sba::Role;
using runtime::sba::Sprite;
using runtime::sba::Stage;
using runtime::sba::Timeline;

Timeline played(Stage stage) {
  stage.tick(0, 1e9);
  return stage.timeline();
}

std::vector<std::string> files_of(const Timeline& timeline) {
  std::vector<std::string> files;
  files.reserve(timeline.sounds.size());
  for (const auto& sound : timeline.sounds) files.push_back(sound.file);
  return files;
}

std::vector<std::string> pictures_of(const Stage& stage) {
  std::vector<std::string> stems;
  for (const Sprite& sprite : stage.draw_list()) stems.push_back(Path(sprite.image->path).stem());
  return stems;
}

const sba_dictionary& example() {
  static const engine::LiveDictionary words(source_root() / "examples/words", engine::stage_externs(),
                                            engine::Engine::jit);
  return *words.get();
}

TEST(Stage, EachCharacterPicksTheNearestVariantAndTheLowerOnATie) {
  Sources files;
  for (const char* script : {"actor2", "actor6", "actor7", "patient9"}) files[formatted("Actions/go_{}.sba", script)];
  for (int silly = 0; silly < 10; ++silly)
    files[formatted("Metadata/c{}.meta", silly)] = formatted("silly = {}", silly);
  const Compiled words(files);
  std::string picked;
  for (int silly = 0; silly < 10; ++silly) {
    const Stage stage = words.start(formatted("C{}", silly), "GO", "c0");
    picked += std::to_string(stage.casting(Role::actor).script->variant);
    EXPECT_STREQ(stage.casting(Role::patient).script->path, "Actions/go_patient9.sba");
  }
  EXPECT_EQ(picked, "2222266777");
}

/// Each character is named for its place in the list.
Compiled cast_of(const std::vector<std::pair<std::string, std::string>>& characters, Sources files) {
  for (std::size_t i = 0; i < characters.size(); ++i)
    files[formatted("Metadata/{}.meta", i)] = replaced(characters[i].first, ",", "\n");
  return Compiled(files);
}

TEST(Stage, TheMetadataPicksAnEmotionInTheSpecificationsOrder) {
  const std::vector<std::pair<std::string, std::string>> characters{
      {"happy=8,outgoing=0", "happy"}, {"happy=3,outgoing=9", "angry"},    {"happy=7,outgoing=8", "confident"},
      {"happy=4,outgoing=3", "shy"},   {"happy=4,outgoing=4", "surprise"}, {"happy=7,outgoing=7", "surprise"}};
  const Compiled words = cast_of(characters, {{"Actions/go_actor0.sba", "Emotion:"}});
  for (std::size_t i = 0; i < characters.size(); ++i)
    EXPECT_EQ(played(words.start(std::to_string(i), "go")).actions.at(0).emotion, characters[i].second) << i;
}

TEST(Stage, TheMetadataPicksEachOfTheEightBursts) {
  const std::vector<std::pair<std::string, std::string>> characters{{"type=mineral,weight=4", "burst_glass"},
                                                                    {"type=mineral", "burst_crash"},
                                                                    {"type=vegetable,silly=9", "burst_urkk"},
                                                                    {"silly=8,hard=9", "burst_burp"},
                                                                    {"hard=7,strength=9", "burst_klonk"},
                                                                    {"strength=7", "burst_bang"},
                                                                    {"strength=3", "burst_ouch"},
                                                                    {"type=animal", "burst_zap"}};
  Sources files{{"Actions/go_actor0.sba", "Burst: 1, 0, 1,,"}};
  for (const std::string_view burst : sba::bursts) files[formatted("Images/{}.png", burst)] = png_of(1, 1);
  const Compiled words = cast_of(characters, files);
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const Stage stage = words.start(std::to_string(i), "go");
    EXPECT_EQ(pictures_of(stage).back(), characters[i].second);
    EXPECT_THAT(files_of(stage.timeline()), ElementsAre(characters[i].second + ".wav"));
  }
}

TEST(Stage, IdleNoisesFollowOutgoingThroughAnyNumberOfMeetings) {
  // The actor waits at each meeting, and is then stepped a second time.
  const Compiled words = cast_of({{"outgoing=0,weight=2,silly=7", ""}, {"outgoing=9,weight=2,silly=7", ""}},
                                 {{"Actions/go_actor0.sba", expanded("«1200 × IdleSync:⏎»")},
                                  {"Actions/go_patient0.sba", expanded("«1200 × Talk: 20, 1, 1⏎IdleSync:⏎»")}});
  for (const auto& [name, least_fart, least_burp] : {std::tuple("0", 540, 600), {"1", 0, 330}}) {
    std::map<std::string, std::uint32_t> last;
    for (const auto& sound : played(words.start(name, "go", "0")).sounds) {
      if (sound.who != Role::actor) continue;
      const bool is_fart = sound.file == "fart2.wav";
      EXPECT_NEAR(sound.time - std::exchange(last[sound.file], sound.time), is_fart ? least_fart + 60 : least_burp + 30,
                  is_fart ? 60 : 30);
    }
    EXPECT_THAT(last, ElementsAre(::testing::Key("burp7.wav"), ::testing::Key("fart2.wav")));
  }
}

TEST(Stage, SoundsAreFoundInAnyCaseAndACharactersOwnMayBeMissing) {
  const Compiled words(
      {{"Actions/go_actor0.sba", "Idle: 0, XXX_intro.wav\nIdle: 0, yup\nIdle: 0, gone.wav\nIdle: 0, laugh.wav"},
       {"Metadata/Ice_Cream.meta", "weight = 1"},
       {"Metadata/gull.meta", ""},
       {"sfx/ice cream_Intro.WAV", ""},
       {"sfx/Yup.wav", ""},
       {"sfx/LAUGH1.wav", ""}});
  Stage stage = words.start("ice cream", "go");
  std::vector<std::string> paths;
  for (const auto& event : stage.take_sounds()) paths.emplace_back(event.path);
  EXPECT_THAT(paths, ElementsAre("sfx/ice cream_Intro.WAV", "sfx/Yup.wav", "sfx/LAUGH1.wav"));
  EXPECT_THAT(stage.take_sounds(), IsEmpty());
  EXPECT_THAT(files_of(words.start("gull", "go").timeline()), ElementsAre("Yup.wav", "gone.wav", "laugh5.wav"));
}

TEST(Stage, APatientWithoutAScriptIdlesAndHoldsNobodyUp) {
  const Compiled words({{"Actions/go_actor0.sba", "IdleSync:\nTalk: 2, 1, 7"}, {"Metadata/it.meta", ""}});
  const Timeline timeline = played(words.start("it", "go", "it"));
  EXPECT_EQ(timeline.duration, 420U);
  EXPECT_EQ(timeline.actions.size(), 2U);
  EXPECT_THAT(timeline.sounds, ElementsAre(::testing::FieldsAre(Role::patient, ::testing::_, "fart5.wav")));
  EXPECT_THAT(timeline.poses.at(1), ::testing::FieldsAre(650, 450, false, 128, 0));
}

TEST(Stage, DrawsFromBackToFrontAndKeepsItsBackground) {
  const Compiled words({{"Actions/go_actor0.sba", "Idle: 1\nDepth: 127"},
                        {"Metadata/a.meta", ""},
                        {"Metadata/b.meta", "jaw = none"},
                        {"Backgrounds/Cave.PNG", png_of(400, 200)},
                        {"Backgrounds/cave.wav", ""}});
  Stage stage(words.dictionary());
  stage.tick(0, 1);
  EXPECT_THAT(stage.draw_list(), IsEmpty());
  EXPECT_EQ(stage.background(), nullptr);
  ASSERT_TRUE(stage.animateSentence("a", "go", "b", "CAVE"));
  EXPECT_THAT(pictures_of(stage), ElementsAre("Cave", "a_body", "a_jaw", "a_head", "b_body", "b_head"));
  EXPECT_EQ(stage.draw_list().front().transform, (runtime::sba::Transform{.a = 2, .d = 3}));
  stage.tick(0, 1);
  EXPECT_THAT(pictures_of(stage), ElementsAre("Cave", "b_body", "b_head", "a_body", "a_jaw", "a_head"));

  const std::vector<Sprite> before = stage.draw_list();
  EXPECT_FALSE(stage.animateSentence("c", "go"));
  EXPECT_FALSE(stage.animateSentence("a", "stop"));
  EXPECT_FALSE(stage.animateSentence("a", "go", "c"));
  EXPECT_FALSE(stage.animateSentence("a", "go", "b", "sea"));
  EXPECT_TRUE(stage.draw_list() == before);
  ASSERT_TRUE(stage.animateSentence("b", "go"));
  EXPECT_THAT(pictures_of(stage), ElementsAre("Cave", "b_body", "b_head"));
  EXPECT_STREQ(stage.background()->sound, "Backgrounds/cave.wav");

  for (const auto& [given, kept] : {std::pair(0.25F, 0.25F), {7.0F, 1.0F}, {-1.0F, 0.0F}, {NAN, 0.0F}}) {
    stage.set_background_volume(given);
    EXPECT_EQ(stage.background_volume(), kept);
  }
}

TEST(Stage, AnyDtTellsTheSameStory) {
  const auto start = [] {
    Stage stage(example(), 5);
    stage.animateSentence("girl", "kick", "dragon", "moon");
    return stage;
  };
  const auto frames = frames_of(start());
  Stage at_once = start();
  at_once.tick(0, INFINITY);
  const auto sounds = at_once.take_sounds();
  ASSERT_GT(sounds.size(), 3U);

  std::mt19937 random(1);
  // Each is in 720ths of a second; 0 is at random.
  for (const std::uint32_t step : {1, 5, 12, 24, 30, 700, 0}) {
    Stage stage = start();
    std::vector<runtime::sba::SoundEvent> heard;
    for (std::size_t elapsed = 0; !stage.has_ended();) {
      const std::size_t dt = step != 0 ? step : random() % 100;
      elapsed += dt;
      stage.tick(0, static_cast<float>(dt) / 720);
      for (const double nonsense : {-1.0, std::nan("")}) stage.tick(0, nonsense);
      ASSERT_TRUE(stage.draw_list() == frames[std::min(elapsed / 12, frames.size() - 1)]) << step << " at " << elapsed;
      std::ranges::copy(stage.take_sounds(), std::back_inserter(heard));
    }
    EXPECT_TRUE(heard == sounds) << step;
  }
}

TEST(Stage, TheTimeAfterASentencesEndIsHandedBack) {
  const Compiled words({{"Actions/go_actor0.sba", "Idle: 1"}, {"Metadata/it.meta", ""}});
  Stage stage = words.start("it", "go");
  EXPECT_EQ(stage.tick(0, 0.75), 0);
  EXPECT_EQ(stage.tick(0, 0.75), 0.5);
  EXPECT_EQ(stage.tick(0, 0.75), 0.75);
}

TEST(Stage, EverySentenceOfTheExampleIsShortAndHasAllItsSounds) {
  const sba_dictionary& words = example();
  Stage stage(words);
  for (const sba_script& script : std::span(words.scripts, words.script_count)) {
    bool is_picked = false;
    for (const sba_character& actor : std::span(words.characters, words.character_count)) {
      for (const sba_character& patient : std::span(words.characters, words.character_count)) {
        if (static_cast<Role>(script.role) == Role::actor && &patient != words.characters) break;
        ASSERT_TRUE(stage.animateSentence(actor.name, script.action, patient.name));
        stage.tick(0, 12);
        EXPECT_TRUE(stage.has_ended()) << script.path;
        EXPECT_EQ(stage.take_sounds().size(), stage.timeline().sounds.size()) << script.path;
        is_picked = is_picked || stage.casting(static_cast<Role>(script.role)).script == &script;
      }
    }
    EXPECT_TRUE(is_picked) << script.path;
  }
  std::uintmax_t bytes = 0;
  for (const std::string& file : files_under(source_root() / "examples/words"))
    bytes += file_size(source_root() / "examples/words" / file);
  EXPECT_LT(bytes, 2'000'000U);
}

/// Prints the draw list at 0.95 s, and then every sound.
constexpr std::string_view game = R"(
#include <cstdio>
#include <memory>
#include <gfc/stage.h>
#include "words.h"
int main() {
  using namespace gfc::runtime::sba;
#ifdef LIVE
  gfc_jit* jit = gfc_jit_create(stage_externs().data(), stage_externs().size(), GFC_JIT);
  const std::shared_ptr<gfc_jit> owner(jit, gfc_jit_destroy);
  const sba_dictionary* words = gfc_jit_load_dictionary(jit, "words");
  if (gfc_jit_load_dictionary(jit, "nowhere") != nullptr) return 1;
  Stage stage(*words, 9);
#else
  Stage stage(dictionary_words, 9);
#endif
  stage.animateSentence("girl", "kick", "dragon", "moon");
  stage.tick(0, 0.95);
  for (const Sprite& s : stage.draw_list()) std::printf("%s %.0f %.0f\n", s.image->path, s.transform.e, s.transform.f);
  stage.tick(0, 100);
  for (const SoundEvent& sound : stage.take_sounds()) std::printf("%s %u\n", sound.path, sound.time);
})";

class AGame : public ::testing::TestWithParam<std::string> {};

TEST_P(AGame, PlaysWhatAnimateShows) {
  const Scratch folder;
  folder.copy_in(source_root() / "examples/words", "words");
  folder.write("game.cpp", game);
  const std::string animate =
      "gfc animate 'The girl kicked the dragon on the moon' --dictionary words --seed 9 --format json";
  const auto frame = nlohmann::json::parse(folder.shell(animate + " --at 0.95").out);
  const auto story = nlohmann::json::parse(folder.shell(animate + " --engine interpreter").out);
  std::string expected;
  for (const auto& sprite : frame["draw"]) {
    expected += formatted("{} {:.0f} {:.0f}\n", sprite["image"].get<std::string>(),
                          sprite["transform"][4].get<double>(), sprite["transform"][5].get<double>());
  }
  for (const auto& sound : story["sounds"])
    expected += formatted("SFX/{} {:.0f}\n", sound["file"].get<std::string>(), 60 * sound["time"].get<double>());

  const std::map<std::string, std::string> builds{
      {"object",
       "gfc build words -o out && c++ -std=c++20 -Wall -Wextra -Werror -Iout game.cpp out/words.o -lgfc_runtime"},
      {"c",
       "gfc build words -o out --emit c && cc -std=c99 -Wall -Werror -pedantic -c out/words.c && "
       "c++ -std=c++20 -Iout game.cpp words.o -lgfc_runtime"},
      {"jit", "gfc build words -o out && c++ -std=c++20 -DLIVE -Iout game.cpp -lgfc -lgfc_runtime out/words.o"}};
  const Finished built = folder.shell(builds.at(GetParam()));
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_EQ(folder.shell("./a.out").out, expected);
  EXPECT_THAT(expected, HasSubstr("Images/burst_burp.png"));
  EXPECT_THAT(folder.read("a.out"), Not(HasSubstr("LLVMContext")));
}

INSTANTIATE_TEST_SUITE_P(Stage, AGame, ::testing::Values("object", "c", "jit"), name_for);

#if defined(__x86_64__) && defined(__linux__)
// Its source was `Reposition: 450, yGround, Linear, 100`, `Emotion:`, `IdleSync:` and `Look: left`.
TEST(Stage, AScriptThatAnEarlierReleaseBuiltStillPlays) {
  const Scratch folder;
  folder.write("old.o", read_file(source_root() / "tests/formats/released_script.o"));
  folder.write("main.cpp", R"(
#include <cstdio>
#include <gfc/timeline.h>
extern "C" const sbl_type script_released_type;
int main() {
  const auto timeline = gfc::runtime::sba::perform(script_released_type, &script_released_type, 0);
  std::printf("%u %s %g %d", timeline.duration, timeline.sounds.back().file.c_str(), timeline.poses[0].x, timeline.poses[0].faces_right);
})");
  EXPECT_EQ(folder.shell("c++ -std=c++20 main.cpp old.o -lgfc_runtime && ./a.out").out, "270 surprise5.wav 450 0");
}
#endif

}  // namespace
}  // namespace gfc::test
