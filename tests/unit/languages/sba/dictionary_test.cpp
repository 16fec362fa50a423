// Reading sentences and assets, and the commands on a dictionary.

#include <nlohmann/json.hpp>

#include "core/media.h"
#include "languages/sba/sentences/verbs.h"
#include "support/dictionaries.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using nlohmann::json;

TEST(Verbs, EveryFormLeadsToItsVerb) {
  const std::map<std::string, std::vector<std::string>> verbs{{"kick", {"kick", "kicks", "kicked", "kicking"}},
                                                              {"eat", {"ate", "eaten", "eats", "eating"}},
                                                              {"hop", {"hopped", "hopping"}},
                                                              {"hope", {"hoped", "hoping", "hopes"}},
                                                              {"carry", {"carries", "carried", "carrying"}},
                                                              {"play", {"plays", "played"}},
                                                              {"push", {"pushes"}},
                                                              {"go", {"goes", "went", "gone", "going"}},
                                                              {"tie", {"tying", "tied"}},
                                                              {"flee", {"fleeing", "fled"}},
                                                              {"rescue", {"rescuing"}},
                                                              {"visit", {"visited"}},
                                                              {"admit", {"admitted"}},
                                                              {"panic", {"panicked"}},
                                                              {"squat", {"squatted"}},
                                                              {"mix", {"mixed", "mixes"}},
                                                              {"hit", {"hit", "hitting"}},
                                                              {"see", {"seen", "sees"}},
                                                              {"saw", {"saw", "sawed"}},
                                                              {"run after", {"ran after", "running after"}}};
  std::vector<std::string> names;
  names.reserve(verbs.size());
  for (const auto& [verb, forms] : verbs) names.push_back(verb);
  auto found = sba::forms_of_verbs(names);
  for (const auto& [verb, forms] : verbs) {
    for (const std::string& form : forms) EXPECT_EQ(found[form], verb) << form;
  }
}

/// "actor/action/patient/background" for each sentence.
std::string read(const std::string& text) {
  const Scratch folder;
  for (const char* verb : {"eat", "jump", "jump_on", "dance", "have", "wake_up", "eat up"})
    folder.write(formatted("Actions/{}_actor0.sba", verb), "");
  for (const char* name : {"cat", "House", "ice", "ice cream", "Élan", "the_hulk", "Mr. O'Brien"})
    folder.write(formatted("Metadata/{}.meta", name), "");
  for (const char* name : {"house", "outer_space"}) folder.write(formatted("Backgrounds/{}.png", name), "");
  Project project;
  Diagnostics diagnostics;
  const SourceFile story("story", text);
  std::vector<std::string> read;
  for (const auto& [actor, action, patient, background, span] :
       sba::read_sentences(story, sba::Contents(folder.path(), project.files()), diagnostics))
    read.push_back(joined({actor, action, patient, background}, "/"));
  return joined(read, " ") + joined(summaries(diagnostics.take()), " ");
}

TEST(Sentences, GiveTheirFourWords) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"cat eat", "cat/eat//"},
           {"Once upon a time, Mr. O’Brien was going to dance", "mr. o'brien/dance//"},
           {"The cat in outer space woke the ice up", "cat/wake up/ice/outer space"},
           {"The cat ate the ice up in the house", "cat/eat up/ice/house"},
           {"The cat jumped the ice on the house", "cat/jump/ice/house"},
           {"The cat jumped on the house", "cat/jump on/house/"},
           {"The cat jumped on outer space", "cat/jump on//outer space"},
           {"The cat ate the\nIce", "cat/eat/ice/"},
           {"A CAT EATS AN ICE CREAM IN OUTER SPACE!!", "cat/eat/ice cream/outer space"},
           {"“The\u00A0élan ate some ice…”", "élan/eat/ice/"},
           {"The hulk danced with the ice_cream", "the hulk/dance/ice cream/"},
           {"And then, in the house, the cat will have been dancing away", "cat/dance//house"},
           {"The cat ate the house in the house", "cat/eat/house/house"},
           {"The cat danced at the house", "cat/dance//house"},
           {"The cat danced next to the house", "cat/dance/house/"},
           {"The cat danced in the house with the ice", "cat/dance/ice/house"},
           {"The cat jumped on the house in outer space", "cat/jump on/house/outer space"},
           {"The cat jumped over the house", "cat/jump/house/"},
           {"The ice was eaten by the house", "house/eat/ice/"},
           {"The cat had the ice. The cat had eaten", "cat/have/ice/ cat/eat//"},
           {"The cat ate\r\nthe ice\r\nThe house danced\r\n\r\nice jumps; cat jumps?",
            "cat/eat/ice/ house/dance// ice/jump// cat/jump//"}})
    EXPECT_EQ(read(text), words) << text;
}

TEST(Assets, WavFilesAsRealToolsWriteThemAreReadAndCutOnesAreNot) {
  if (!exists(samples())) GTEST_SKIP();
  const Scratch folder;
  Disk disk;
  for (const std::string& name : files_under(samples() / "sounds")) {
    const Path path = samples() / "sounds" / name;
    if (name.ends_with(".voc")) {
      EXPECT_THAT(media::wav_flaw(path, disk), HasSubstr("is VOC, not WAV"));
      continue;
    }
    EXPECT_EQ(media::wav_flaw(path, disk), "") << name;
    const std::string bytes = read_file(path);
    const std::size_t first_sample = bytes.find("data") + 8;
    // A piped file has no length to fall short of.
    for (std::size_t size = 0; size < first_sample + (name == "ffmpeg_pipe.wav" ? 0 : 8); ++size)
      EXPECT_NE(media::wav_flaw(folder.write("cut.wav", bytes.substr(0, size)), disk), "") << name << " of " << size;
  }
}

TEST(Assets, APngMustBeWhole) {
  const Scratch folder;
  Disk disk;
  const std::string png = png_of(70'000, 3);
  EXPECT_EQ(media::png_flaw(folder.write("a.png", png), disk), "");
  EXPECT_EQ(media::png_size(folder.path() / "a.png", disk), (media::Size{70'000, 3}));
  for (std::size_t size = 0; size < png.size(); ++size)
    EXPECT_NE(media::png_flaw(folder.write("a.png", png.substr(0, size)), disk), "") << size;
  EXPECT_EQ(media::png_flaw(folder.write("a.png", png_of(0, 3)), disk), "has no pixels");
  EXPECT_THAT(media::png_flaw(folder.write("a.png", "\xFF\xD8\xFF\xE0"), disk), HasSubstr("is JPEG, not PNG"));
}

class Dictionary : public ::testing::Test, protected Scratch {
 protected:
  Dictionary() {
    write("my words.v2/Actions/hug_actor1.sba", "Idle: 1, boo.wav\nIdleSync:");
    write("my words.v2/Actions/hug_patient5.sba", "IdleSync:\nDepth: 3");
    write("my words.v2/Metadata/cat.meta", "silly = 2\nhead = none\njaw = none");
    write("my words.v2/Images/cat_body.png", png_of(10, 10));
    write("my words.v2/Backgrounds/sea.png", png_of(10, 10));
    write("my words.v2/SFX/Boo.wav", with_media("(a sound)\n"));
  }

  Finished animate(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"animate", "--dictionary", "my words.v2"});
    return gfc(arguments);
  }
};

TEST_F(Dictionary, AStoryIsOneTimeline) {
  EXPECT_EQ(json::parse(animate({"The cat hugged the cat in the sea. A cat hugs.", "--format", "json"}).out),
            json::parse(R"({
    "duration": 2.0,
    "actions": [{"who": "actor", "name": "Idle", "line": 1, "start": 0.0, "end": 1.0},
                {"who": "patient", "name": "IdleSync", "line": 1, "start": 0.0, "end": 1.0},
                {"who": "actor", "name": "IdleSync", "line": 2, "start": 1.0, "end": 1.0},
                {"who": "patient", "name": "Depth", "line": 2, "start": 1.0, "end": 1.0},
                {"who": "actor", "name": "Idle", "line": 1, "start": 1.0, "end": 2.0},
                {"who": "actor", "name": "IdleSync", "line": 2, "start": 2.0, "end": 2.0}],
    "sounds": [{"who": "actor", "time": 0.0, "file": "Boo.wav"}, {"who": "actor", "time": 1.0, "file": "Boo.wav"}],
    "final": {"actor": {"x": 150, "y": 450, "facing": "right", "depth": 128, "angle": 0}},
    "sentences": [{"actor": "cat", "action": "hug", "patient": "cat", "background": "sea", "background_sound": null,
                   "actor_script": "hug_actor1.sba", "patient_script": "hug_patient5.sba", "start": 0.0, "end": 1.0},
                  {"actor": "cat", "action": "hug", "patient": null, "background": "sea", "background_sound": null,
                   "actor_script": "hug_actor1.sba", "patient_script": null, "start": 1.0, "end": 2.0}]})"));
  write("story.txt", "\xEF\xBB\xBFThe cat hugged the cat\r\nThe cat hugged\r\n");
  EXPECT_EQ(animate({"--file", "story.txt"}).out, animate({"The cat hugged the cat", "The cat hugged"}).out);
  EXPECT_EQ(animate({"cat hugs", "cat hugs"}).out, animate({"cat hugs. cat hugs"}).out);
  EXPECT_EQ(animate({"The", "Cat", "Hugged"}).out, animate({"cat hug"}).out);
  for (const auto& [time, sprites] : {std::pair("0.99", 2U), {"1", 1U}, {"1e9", 1U}})
    EXPECT_EQ(json::parse(animate({"--file", "story.txt", "--format", "json", "--at", time}).out)["draw"].size(),
              sprites);
}

TEST_F(Dictionary, OnlyWhatACommandNeedsMustBeSound) {
  write("my words.v2/Actions/hug_actor9.sba", "Dance: 1");
  write("my words.v2/Metadata/dog.meta", "weight = lots");
  const std::string script = "my words.v2/Actions/hug_actor1.sba";
  EXPECT_EQ(animate({"The cat hugged"}).status, 0);
  EXPECT_EQ(gfc({"run", script}).status, 0);
  EXPECT_EQ(json::parse(gfc({"dump", script}).out)["actions"].size(), 2U);
  EXPECT_EQ(json::parse(gfc({"dump", "my words.v2/Metadata/cat.meta"}).out)["silly"], 2);
  EXPECT_EQ(animate({"The cat hugged the dog"}).status, 1);
  EXPECT_EQ(gfc({"check"}).status, 1);
}

TEST_F(Dictionary, AnExcludedSourceIsNoPartOfIt) {
  write("my words.v2/Actions/hug_actor2.sba", "Dance: 1");
  write("my words.v2/Metadata/draft.meta", "weight = lots");
  write("gfc.toml", "exclude = ['*_actor2.sba']");
  write(".gitignore", "draft.*\n*.png\n");
  EXPECT_EQ(gfc({"build", "--deny-warnings", "-o", "out"}).status, 0);
  EXPECT_THAT(animate({"The cat hugged"}).out, HasSubstr("hug_actor1.sba"));
  EXPECT_EQ(gfc({"check", "my words.v2/Actions/hug_actor2.sba"}).status, 1);
  write("gfc.toml", "exclude = ['my words.v2/**']");
  EXPECT_THAT(animate({"The cat hugged"}).err, HasSubstr("Dance"));
}

TEST_F(Dictionary, MistakesGiveTheirStatus) {
  const Finished unknown = animate({"The cot hugged"});
  EXPECT_THAT(unknown, ::testing::FieldsAre(1, "", HasSubstr("the nearest is `cat`")));
  EXPECT_EQ(animate({"..."}).status, 1);
  EXPECT_EQ(animate({}).status, 2);
  EXPECT_EQ(animate({"cat hug", "--at", "-1"}).status, 2);
  EXPECT_THAT(gfc({"animate", "cat hug"}), ::testing::FieldsAre(2, "", HasSubstr("is not a dictionary")));
  EXPECT_EQ(gfc({"run", "my words.v2/Metadata/cat.meta"}).status, 2);
  write("my words.v2/Actions/hug_actor2.sba", "Rotate: 1e-6, 1e9");
  EXPECT_THAT(animate({"cat hug"}), ::testing::FieldsAre(1, "", HasSubstr("sba/too-long")));
}

TEST_F(Dictionary, BuildsToOneObjectAndHeaderNamedForItsFolder) {
  write("my words.v2/Metadata/a\"??*é\\n.meta", "body = cat_body\nhead = none\njaw = none");
  std::optional<std::string> first;
  for (const char* source : {".", "my words.v2", "my words.v2/Actions", "my words.v2/Metadata/cat.meta"}) {
    remove_all(path() / "out");
    ASSERT_EQ(gfc({"build", source, "-o", "out"}).status, 0);
    EXPECT_THAT(files_under(path() / "out"), ElementsAre(".gfc-output", "my words.v2.h", "my words.v2.o"));
    if (!first) first = read("out/my words.v2.o");
    EXPECT_TRUE(read("out/my words.v2.o") == first);
  }
  write("name.c",
        "#include <stdio.h>\n#include \"out/my words.v2.h\"\n"
        "int main(void) { return printf(\"%s\", dictionary_my_words_v2.characters[0].name) < 0; }\n");
  EXPECT_EQ(shell("cc -std=c99 -pedantic -Wall -Werror -c name.c && c++ name.o out/*.o -lgfc_runtime && ./a.out").out,
            "a\"??*é\\n");
}

}  // namespace
}  // namespace gfc::test
