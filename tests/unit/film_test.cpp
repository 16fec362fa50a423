#include <random>

#include "base/json.h"
#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

/// Hexadecimal in words of two bytes.
std::string hex(std::string_view bytes) {
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    text += formatted("{}{:02x}", i != 0 && i % 2 == 0 ? " " : "", static_cast<unsigned char>(bytes[i]));
  return text;
}

TEST(Film, EveryKindOfRecordHasItsBytes) {
  Analysed film("f.mlf",
                "FILM in\nTYPE LEADIN\nRULE SKIP\nLINK run\nBACKLINK out START\n"
                "FILM run\nTYPE SHOT\nRULE HYPER\nDATA 65536 65537 \"Go\" 9\nLINK ask n\n"
                "FILM ask\nTYPE LOOP\nLINK b s c\n"
                "CONTROL b\nTYPE BURN\nDATA 1 2 3 4 -1\nLINK r d\n"
                "CONTROL n\nTYPE COUNT\nLINK out END\n"
                "CONTROL s\nTYPE SWITCH\nDATA 1 0 0 0 0\nDATA 0 0 0 0 2\nLINK out out\n"
                "CONTROL c\nTYPE CENSOR\nLINK <nc> out <NC> END\n"
                "CONTROL r\nTYPE RELAY\nDATA n\nLINK out END\n"
                "CONTROL d\nTYPE CHANGEDISK\nDATA 2\nLINK out\n"
                "FILM out\nTYPE LEADOUT\nLINK in\n");
  EXPECT_EQ(hex(film.output(".ply")),
            "8000 0701 0000 0008 "                                                              // 0x00 START
            "4100 0000 0101 0000 0018 0002 009c 0000 "                                          // 0x08 in
            "4000 0001 0202 0009 0000 0001 0000 0001 0001 002e 0058 "                           // 0x18 run
            "0300 0002 0038 0062 007e "                                                         // 0x2e ask
            "8000 0102 0000 0000 0001 0002 0003 0004 ffff 0000 0000 0000 0000 0000 008a 0094 "  // 0x38 b
            "8000 0202 0000 009c 00a2 "                                                         // 0x58 n
            "8000 0302 0001 0000 0000 0000 0000 0000 0000 0000 0000 0002 009c 009c "            // 0x62 s
            "8000 0404 0000 009c 0000 00a2 "                                                    // 0x7e c
            "8000 0502 0058 009c 00a2 "                                                         // 0x8a r
            "8000 0601 0002 009c "                                                              // 0x94 d
            "0200 0003 0008 "                                                                   // 0x9c out
            "8000 0701 0000 0000");                                                             // 0xa2 END
  EXPECT_EQ(Json::parse(film.output(".map.json"))["tags"]["RUN"],
            Json::parse(R"({"playlist_offset": 24, "cd_index": 1, "aux_offset": 32, "hyper_message": "Go"})"));
}

TEST(Film, ASegmentHasItsAtoms) {
  Analysed film("f.mlf", {{"f.mlf", "FILM a\nTYPE SHOT\nLINK END\nTRACK\n1 2 \"Voices\\\\A.voc\" “…\"” 1 2 3 4 5 -2\n"},
                          {"gfc.toml", "assets = [\"data\"]"},
                          {"data/voices/a.VOC", "abcde"}});
  EXPECT_EQ(hex(film.output(".aux")),
            "4155 584c 0000 008c 0000 0000 0000 0000 "                                // AUXL
            "5452 5442 0000 0018 0000 0001 0000 0000 0000 0000 0000 0064 "            // TRTB
            "5452 414b 0000 0064 "                                                    // TRAK
            "5347 5442 0000 001c 0000 0001 0000 0000 0000 0040 0000 0001 0000 0002 "  // SGTB
            "5347 4d54 0000 0040 "                                                    // SGMT
            "5654 524b 0000 0014 0000 0005 6162 6364 6500 0000 "                      // VTRK
            "5355 4254 0000 0010 2e2e 2e22 0000 0000 "                                // SUBT
            "5343 4f52 0000 0014 0001 0002 0003 0004 0005 fffe");                     // SCOR
}

Sources drawing(const std::string& cross_reference) {
  return {{"f.axi", ""},
          {"f.NET",
           ".PCB\n.REM A\njp 2 DISK12 1\n.REM B\nDISK12 10 gen 1\n.REM C\ngen 2 k 1\n.REM D\nk 2 in 1\n.REM E\nk 3 in "
           "2 JP_FINISHED 1\n"
           ".REM F\nk 99 gen 99\n.REM UNUSED\nin 5\n.EOD\n"},
          {"f.xrf", cross_reference},
          {"gfc.toml", "[film.parts]\n\"Long Door\" = \"MLDI\""}};
}

TEST(Film, ADrawingGivesItsMasterListInEitherLayoutOfCrossReference) {
  const std::string expected =
      "CONTROL JP\nTYPE TERMINAL\nLINK DISK12\nBACKLINK START\n\n"
      "CONTROL DISK12\nTYPE CHANGEDISK\nDATA 12\nLINK GEN\nBACKLINK JP\n\n"
      "CONTROL GEN\nTYPE COUNT\nLINK K\nBACKLINK DISK12\n\n"
      "FILM IN\nTYPE LEADIN\nRULE SKIP\nLINK JP_FINISHED\nBACKLINK K\n\n"
      "CONTROL K\nTYPE RELAY\nDATA GEN\nLINK IN JP_FINISHED\nBACKLINK GEN\n\n"
      "CONTROL JP_FINISHED\nTYPE TERMINAL\nLINK END\nBACKLINK IN K\n";
  const std::string dos_page = "\f2001 NIGHTS       Revised: today\n Item  Reference Part       SheetName\n______\n";
  EXPECT_EQ(
      Analysed(
          "f.axi",
          drawing(
              dos_page +
              "    1  DISK12    CD         Top\n    2  GEN       SIG_GEN    Top\n    3  IN        LONG DOOR  Top\n" +
              dos_page +
              "    4  JP        JUMPER     Top\n    5  K         RELAY SPDT Top\n    6  JP_FINISHED JUMPER   Top\n"))
          .output(".mlf"),
      expected);
  EXPECT_EQ(Analysed("f.axi",
                     drawing("Item\tPart\tReference\tSheet\n1\tCD\tDISK12\t0\n2\tSIG_GEN\tGEN\t0\n3\tLong Door\tIN\t0\n"
                             "4\tJUMPER\tJP\t0\n5\tRELAY SPDT\tK\t0\n6\tJUMPER\tJP_FINISHED\t0\n"))
                .output(".mlf"),
            expected);
}

TEST(Film, RandomFilmsSurviveTheirMasterLists) {
  std::mt19937 random(7);
  const std::vector<std::pair<std::string, int>> kinds{
      {"FILM f{}\nTYPE SHOT\nTRACK 1 2 \"\" \"a \\\"b\\\" \\\\ # c\" 1 -2 3 4 5 6", 1},
      {"FILM f{}\nTYPE LOOP", 3},
      {"FILM f{}\nTYPE LEADIN\nRULE SKIP", 1},
      {"CONTROL f{}\nTYPE BURN\nDATA 1 2 3 4 5 6 7 8 9 10", 3},
      {"CONTROL f{}\nTYPE CENSOR", 4}};
  for (int round = 0; round < 50; ++round) {
    std::string text;
    for (int record = 0; record < 12; ++record) {
      const auto& [lines, links] = kinds[random() % kinds.size()];
      text += replaced(lines, "{}", std::to_string(record)) + "\nLINK";
      for (int link = 0; link < links; ++link) text += random() % 8 == 0 ? " END" : formatted(" f{}", random() % 12);
      text += '\n';
    }
    Analysed written("f.mlf", text);
    Analysed rewritten("f.mlf", written.output(".mlf"));
    for (const char* suffix : {".mlf", ".ply", ".aux", ".map.json"})
      ASSERT_EQ(written.output(suffix), rewritten.output(suffix)) << text;
  }
}

TEST(Film, TheWorkedSampleMatchesThroughBuildAndThroughTheThreeTools) {
  if (!exists(samples())) GTEST_SKIP();
  const Scratch folder;
  folder.copy_in(samples() / "film/worked", ".");
  const Finished run = folder.shell(
      "gfc build -o out && gfc mkmaster harbour.net harbour.xrf harbour.axi -o t.mlf && gfc mkaux t.mlf -o t.aux && "
      "gfc mktree t.mlf -o t.ply");
  ASSERT_EQ(run.status, 0) << run.err;
  for (const std::string extension : {".mlf", ".aux", ".ply"}) {
    const std::string expected = read_file(samples() / ("film/worked-expected/harbour" + extension));
    EXPECT_EQ(folder.read("out/harbour" + extension), expected);
    EXPECT_EQ(folder.read("t" + extension), expected);
  }
}

TEST(Film, TheSpecificationsExcerptsParse) {
  if (!exists(samples())) GTEST_SKIP();
  for (const char* name : {"spec-netlist.net", "spec-crossref.xrf", "spec-tracks.axi"}) {
    EXPECT_NO_THROW(Analysed(name, read_file(samples() / "film" / name)));
  }
}

}  // namespace
}  // namespace gfc::test
