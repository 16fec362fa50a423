// Clips, labels, includes, named scores and translations, from the source to the catalogue.

#include <gfc/film.h>

#include "core/media.h"
#include "support/analysed.h"
#include "support/films.h"
#include "support/json.h"
#include "testing.h"

namespace gfc::test {
namespace {

using runtime::film::Catalogue;

class Presenting : public ::testing::Test, public Scratch {
 protected:
  /// Builds the folder, and loads the three binaries as a game would.
  Catalogue build(const std::string& stem = "f") {
    built = gfc({"build", ".", "-o", "out"});
    aux_ = read("out/" + stem + ".aux");
    bytes_ = read("out/" + stem + ".cat");
    std::string error;
    const auto film = runtime::film::Film::load(runtime::as_bytes(read("out/" + stem + ".ply")),
                                                runtime::as_bytes(aux_), runtime::as_bytes(bytes_), error);
    return film.value().catalogue.value();
  }

  std::string findings(const std::string& path = ".") { return gfc({"check", path, "--format", "concise"}).out; }

  Finished built;

 private:
  std::string aux_, bytes_;
};

std::vector<std::string_view> names_of(const Catalogue& catalogue) {
  std::vector<std::string_view> tags;
  tags.reserve(catalogue.records.size());
  for (const Catalogue::Entry& entry : catalogue.records) tags.push_back(entry.tag);
  return tags;
}

std::string two_doors() {
  return "TITLE \"Two doors\"\n" +
         record("doors", "LOOP", {"garden", "run", "doors"},
                "TRACK\n10 60 \"left.wav\" \"Left, \\\"then\\\"…\"\nTRACK\n10 60 \"\" \"Right.\"") +
         "FILM run\nTYPE SHOT\nRULE HYPER\nDATA 0 99 \"Run!\" 8\nLINK garden doors\n" +
         record("garden", "SHOT", {"END"}, "ENDING \"Daylight\"\nTRACK 0 50 \"\" \"Right.\"");
}

TEST_F(Presenting, TheNewLinesChangeNeitherOfGameFilmsBinaries) {
  write("gfc.toml", "[film]\ntraits = ['brave', 'kind']\nfps = 29.97\nlanguage = 'de_CH'");
  write("Clips/Doors.webm", "video");
  write("ending.MP4", "video");
  write("old.mlf",
        "FILM video\nTYPE LOOP\nLINK ending act-2 video\nTRACK 1 2 \"\" \"A\" 5 0 0 0 -1 10\n"
        "TRACK 1 2 \"\" \"B\" 0 0 0 0 0 0\nFILM ending\nTYPE SHOT\nLINK END\n"
        "CONTROL act-2\nTYPE SWITCH\nDATA 9 0 0 0 0\nDATA 0 -3 2 0 0\nLINK ending video\n");
  write("f.mlf",
        "FILM video\nTYPE LOOP\nVIDEO \"clips\\\\doors.webm\"\nCHOICES \"Ä\" \"B’s\"\nLINK ending act-2 video\n"
        "TRACK 1 2 \"\" \"A\" points+10 BRAVE+5 e-1\nTRACK 1 2 \"\" \"B\"\n"
        "FILM ending\nTYPE SHOT\nENDING \"Out\"\nLINK END\n"
        "CONTROL act-2\nTYPE SWITCH\nDATA brave+9\nDATA kind-3 c+2\nLINK ending video\n");
  const Catalogue catalogue = build();
  EXPECT_EQ(read("out/f.ply"), read("out/old.ply"));
  EXPECT_EQ(read("out/f.aux"), read("out/old.aux"));
  EXPECT_EQ(catalogue.fps, 29.97);
  EXPECT_THAT(catalogue.traits, ElementsAre("brave", "kind", "", "", ""));
  EXPECT_EQ(catalogue.records[1].clip, "Clips/Doors.webm");
  EXPECT_EQ(catalogue.records[2].clip, "ending.MP4");
  EXPECT_EQ(catalogue.records[2].ending, Catalogue::Ending::marked);
  EXPECT_EQ(catalogue.records[3].tag, "ACT-2");
  ASSERT_EQ(catalogue.languages.size(), 1);
  EXPECT_EQ(catalogue.languages[0].code, "de-CH");
  EXPECT_EQ(catalogue.languages[0].title, "f");
  EXPECT_THAT(catalogue.languages[0].records[1].choices, ElementsAre("Ä", "B’s"));
  EXPECT_EQ(catalogue.languages[0].records[2].ending, "Out");
  EXPECT_THAT(gfc({"dump", "out/f.ply", "--as", "mlf"}).out,
              HasSubstr("VIDEO \"Clips/Doors.webm\"\nCHOICES \"Ä\" \"B’s\"\n"));
  EXPECT_THAT(gfc({"run", "out/f.ply", "--choices", "a"}).out, HasSubstr("the end; profile brave+5 E-1; points 10"));
  EXPECT_EQ(build("old").records[2].ending, Catalogue::Ending::implied);
}

TEST_F(Presenting, ACatalogueFromAnotherBuildIsRefused) {
  Analysed one("f.mlf", record("a", "SHOT", {"END"})), other("f.mlf", record("a", "LEADIN", {"END"}));
  Analysed spoken("f.mlf", record("a", "SHOT", {"END"}, "TRACK 0 1 \"\" \"Hi\""));
  for (Analysed* wrong : {&other, &spoken}) {
    std::string error;
    EXPECT_FALSE(runtime::film::Film::load(runtime::as_bytes(one.output(".ply")), runtime::as_bytes(one.output(".aux")),
                                           runtime::as_bytes(wrong->output(".cat")), error));
    EXPECT_THAT(error, HasSubstr("another build"));
  }
}

TEST_F(Presenting, AnIncludedFileIsPartOfItsFilmWhereverItLies) {
  write("gfc.toml", "");
  write("film/f.mlf",
        "INCLUDE \"Acts\\\\two.mlf\"\nINCLUDE \"../common/credits.mlf\"\n" + record("one", "SHOT", {"two"}));
  write("film/acts/two.mlf", "INCLUDE \"../../common/credits.mlf\"\n# gfc: test => films[0].tag == \"ONE\"\n" +
                                 record("two", "SHOT", {"credits"}, "TRACK 0 50 \"v.wav\" \"\""));
  write("film/acts/v.wav", with_media("(a sound)\n"));
  write("common/credits.mlf", record("credits", "SHOT", {"END"}));
  const Catalogue catalogue = build("film/f");
  EXPECT_EQ(built.err + built.out, "wrote 5 files to out\n");
  EXPECT_THAT(names_of(catalogue), ElementsAre("START", "ONE", "TWO", "CREDITS", "END"));
  EXPECT_THAT(read("out/film/f.mlf"), ::testing::AllOf(HasSubstr("\"acts/v.wav\""), Not(HasSubstr("INCLUDE"))));
  EXPECT_EQ(findings("film/acts/two.mlf"), "");
  for (const char* name : {"film/acts/two.mlf", "film/f.mlf", "."})
    EXPECT_THAT(gfc({"test", name}).out, HasSubstr("1 test: 1 passed"));
  EXPECT_EQ(gfc({"check", "--list-files", "--without-included"}).out, "film/f.mlf\n");
  EXPECT_EQ(gfc({"build", "film/acts/two.mlf", "-o", "part"}).status, 0);
  EXPECT_EQ(read("part/f.ply"), read("out/film/f.ply"));
}

TEST_F(Presenting, NothingIsIncludedOrTranslatedFromOutsideTheProject) {
  write("secret.mlf", "the password is swordfish");
  write("secret.po", "the password is swordfish");
  write("game/f.mlf", "INCLUDE \"../secret.mlf\"\n" + record("a", "SHOT", {"END"}));
  write("other/f.mlf", record("a", "SHOT", {"END"}));
  create_symlink(path() / "secret.po", path() / "other/f.fr.po");
  for (const char* folder : {"game", "other"}) {
    EXPECT_THAT(gfc({"check", folder}).out,
                ::testing::AllOf(HasSubstr("gfc/outside-project"), Not(HasSubstr("swordfish"))));
  }
}

TEST_F(Presenting, ATranslationGoesThroughGettextsToolsAndSurvivesEdits) {
  if (lacks_tool("msgfmt --version && msgmerge --version")) GTEST_SKIP();
  write("f.mlf", two_doors());
  write("left.wav", with_media("(a sound)\n"));
  write("fr/left.wav", with_media("(a sound)\n") + "fr");
  std::string po = gfc({"strings", "f.mlf", "--format", "po"}).out;
  write("f.pot", po);
  EXPECT_EQ(shell("msgfmt --check f.pot -o /dev/null").status, 0);
  for (const auto& [original, french] :
       std::vector<std::pair<std::string, std::string>>{{"msgid \"Two doors\"", "Deux portes"},
                                                        {R"(msgid "Left, \"then\"…")", "« À gauche »\\n\"\n\"alors…"},
                                                        {"\"DOORS\"\nmsgid \"Right.\"", "À droite."},
                                                        {"\"GARDEN\"\nmsgid \"Right.\"", "Bien."},
                                                        {"msgid \"Run!\"", "Cours !"},
                                                        {"msgid \"Daylight\"", "Le jour"}})
    po = replaced(po, formatted("{}\nmsgstr \"\"", original), formatted("{}\nmsgstr \"{}\"", original, french));
  write("f.fr.po", po);
  EXPECT_THAT(shell("LC_ALL=C msgfmt --statistics f.fr.po -o /dev/null").err, HasSubstr("6 translated messages."));
  EXPECT_EQ(findings(), "");
  const Catalogue::Language french = build().languages.at(1);
  EXPECT_EQ(french.code, "fr");
  EXPECT_EQ(french.title, "Deux portes");
  EXPECT_THAT(french.records[1].choices, ElementsAre("« À gauche »\nalors…", "À droite."));
  EXPECT_EQ(runtime::as_text(french.records[1].tracks[0][0].voice), read("fr/left.wav"));
  EXPECT_EQ(french.records[2].message, "Cours !");
  EXPECT_EQ(french.records[3].ending, "Le jour");
  EXPECT_EQ(french.records[3].tracks[0][0].subtitle, "Bien.");

  write("f.mlf", record("logo", "SHOT", {"doors"}, "TRACK 0 9 \"\" \"New.\"") +
                     replaced(replaced(two_doors(), "run", "chase"), "Daylight", "Daylight!"));
  EXPECT_THAT(lines_of(findings()), ElementsAre(HasSubstr("no longer has the line `Daylight`"), HasSubstr("of `New.`"),
                                                HasSubstr("of `Daylight!`")));
  EXPECT_EQ(build().languages.at(1).records[3].message, "Cours !");
  write("f.pot", gfc({"strings", "f.mlf"}).out);
  ASSERT_EQ(shell("msgmerge --quiet --update --previous f.fr.po f.pot").status, 0);
  EXPECT_THAT(findings(),
              ::testing::AllOf(HasSubstr("marked `fuzzy`"), HasSubstr("of `New.`"), Not(HasSubstr("no longer"))));
  const Catalogue::Language merged = build().languages.at(1);
  EXPECT_EQ(merged.records[2].choices[1], "À droite.");
  EXPECT_EQ(merged.records[3].message, "Cours !");
  EXPECT_EQ(merged.records[4].ending, "Daylight!");
}

TEST_F(Presenting, TheScriptForVoicesKeepsItsLinesAsText) {
  write("f.mlf", two_doors() + "50 60 \"\" \"=1+1\"\n");
  EXPECT_EQ(gfc({"strings", "f.mlf", "--format", "csv"}).out,
            "tag,track,first_frame,last_frame,voice,line\n"
            "DOORS,1,10,60,left.wav,\"Left, \"\"then\"\"…\"\n"
            "DOORS,2,10,60,,Right.\nGARDEN,1,0,50,,Right.\nGARDEN,1,50,60,,\"'=1+1\"\n");
}

TEST_F(Presenting, VoicesAndClipsAreMeasuredInEachFormat) {
  if (lacks_tool("ffmpeg -version")) GTEST_SKIP();
  ASSERT_EQ(shell("ffmpeg -v error -f lavfi -i sine=d=2:r=8000 v.wav v.voc v.mp3 v.ogg v.flac &&"
                  "ffmpeg -v error -f lavfi -i color=d=2:s=16x16 c.webm c.mp4")
                .status,
            0);
  for (const auto& [voice, clip] : {std::pair("v.wav", "c.webm"),
                                    {"v.voc", "c.mp4"},
                                    {"v.mp3", "c.mp4"},
                                    {"v.ogg", "c.webm"},
                                    {"v.flac", "c.mp4"}}) {
    const auto findings_with = [&](std::string_view frames) {
      write("f.mlf",
            record("a", "SHOT", {"END"}, formatted("VIDEO \"{}\"\nTRACK {} \"{}\" \"\"", clip, frames, voice)));
      return lines_of(findings());
    };
    EXPECT_THAT(findings_with("0 49"), IsEmpty()) << voice;
    EXPECT_THAT(findings_with("20 55"), ElementsAre(HasSubstr("has only 50 frames"), HasSubstr("only 1.44 s")))
        << voice;
  }
}

TEST_F(Presenting, AClipThatCannotBeMeasuredHidesNoOther) {
  if (lacks_tool("ffmpeg -version")) GTEST_SKIP();
  ASSERT_EQ(shell("ffmpeg -v error -f lavfi -i color=d=1:s=16x16 a.mp4 -t 0.4 c.mp4").status, 0);
  write("b.mp4", "ffconcat version 1.0\nfile a.mp4\nduration 1\n# A playlist is not followed.\n");
  const std::string track = "TRACK 0 99 \"\" \"\"";
  write("f.mlf",
        record("a", "SHOT", {"b"}, track) + record("b", "SHOT", {"c"}, track) + record("c", "SHOT", {"END"}, track));
  EXPECT_THAT(lines_of(findings()), ElementsAre(HasSubstr("`a.mp4` has only 25"), HasSubstr("`c.mp4` has only 10")));
  EXPECT_EQ(shell("PATH=/nowhere $(command -v gfc) check").out, "no errors or warnings in 1 file\n");
}

TEST_F(Presenting, AVocBecomesAWavWithTheSameSamples) {
  if (lacks_tool("ffmpeg -version")) GTEST_SKIP();
  for (const char* format : {"-c:a pcm_u8", "-c:a pcm_u8 -ac 2", "-c:a pcm_s16le -ac 2", "-c:a pcm_mulaw"}) {
    ASSERT_EQ(shell(formatted("ffmpeg -y -v error -f lavfi -i sine=d=1:r=8000 {} v.voc", format)).status, 0);
    write("v.wav", media::voc_as_wav(read("v.voc")).value());
    const auto samples_of = [&](const char* name) {
      return shell(formatted("ffmpeg -v error -i {} -ar 8000 -f md5 -", name)).out;
    };
    EXPECT_THAT(samples_of("v.wav"), ::testing::AllOf(HasSubstr("MD5="), samples_of("v.voc"))) << format;
  }
  EXPECT_FALSE(media::voc_as_wav(read("v.wav")));
}

}  // namespace
}  // namespace gfc::test
