#include <random>
#include <regex>

#include "languages/film/emit/read_back.h"
#include "support/analysed.h"
#include "support/films.h"
#include "support/json.h"
#include "testing.h"

namespace gfc::test {
namespace {

constexpr const char* any_story =
    "[levels]\n'film/no-way-out' = 'allow'\n'film/censor-hole' = 'warn'\n'film/controller-cycle' = 'allow'";

/// Hexadecimal in words of two bytes.
std::string hex(std::string_view bytes) {
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    text += formatted("{}{:02x}", i != 0 && i % 2 == 0 ? " " : "", static_cast<unsigned char>(bytes[i]));
  return text;
}

TEST(Film, EveryKindOfRecordHasItsBytes) {
  const std::string text =
      "FILM in\nTYPE LEADIN\nRULE SKIP\nLINK run\nBACKLINK out START\n"
      "FILM run\nTYPE SHOT\nRULE HYPER\nDATA 65536 65537 \"Go\" 9\nLINK ask n\n"
      "FILM ask\nTYPE LOOP\nLINK b s c\n"
      "CONTROL b\nTYPE BURN\nDATA 1 2 3 4 -1\nLINK r d\n"
      "CONTROL n\nTYPE COUNT\nLINK out END\n"
      "CONTROL s\nTYPE SWITCH\nDATA 1 0 0 0 0\nDATA 0 0 0 0 2\nLINK out out\n"
      "CONTROL c\nTYPE CENSOR\nLINK <nc> out <NC> END\n"
      "CONTROL r\nTYPE RELAY\nDATA n\nLINK out END\n"
      "CONTROL d\nTYPE CHANGEDISK\nDATA 2\nLINK out\n"
      "FILM out\nTYPE LEADOUT\nLINK in\n";
  Analysed film("f.mlf", {{"f.mlf", text}, {"gfc.toml", any_story}});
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

/// Of every kind of record, with no thought for its story.
std::string random_master_list(std::mt19937& random) {
  const std::string line = " 1 2 \"v.voc\" \"a \\\"b\\\" \\\\ # é\" 1 -2 3 4 5 6\n";
  const std::vector<std::tuple<std::string, int, std::string>> kinds{
      {"SHOT", 1, "TRACK" + line + "7 9 \"\" \"\" 0 0 0 0 0 -1\nTRACK" + line},
      {"HYPER", 2, ""},
      {"LOOP", 3, "TRACK" + line},
      {"SKIP", 1, ""},
      {"LEADIN", 1, ""},
      {"LEADOUT", 1, ""},
      {"BURN", 3, "DATA 1 2 3 4 5 0 0 0 0 0"},
      {"BURN", 2, "DATA 1 2 3 4 5 6 7 8 9 10"},
      {"SWITCH", 2, "DATA 1 2 3 4 5 0 0 0 0 0"},
      {"RELAY", 2, "DATA first"},
      {"CHANGEDISK", 1, "DATA 9"},
      {"CENSOR", 4, ""}};
  std::string text = record("first", "COUNT", {"f0", "f1", "tied"});
  for (int id = 0; id < 12; ++id) {
    const auto& [kind, count, rest] = kinds[random() % kinds.size()];
    std::vector<std::string> links(count);
    for (std::string& link : links) {
      const std::size_t to = random() % 15;
      link = to < 12 ? formatted("f{}", to) : to == 12 ? "tied" : kind == "CENSOR" ? "<nc>" : "END";
    }
    text += record(formatted("f{}", id), kind, links, rest);
  }
  return text + record("tied", "SHOT", {"END"}, "TRACK FROM first" + line);
}

TEST(Film, RandomFilmsSurviveTheirMasterListsAndTheirBinaries) {
  const auto build = [](const std::string& text) {
    Analysed film("f.mlf", {{"f.mlf", text}, {"v.voc", "OggS..."}, {"gfc.toml", any_story}});
    Sources outputs;
    for (const char* suffix : {".mlf", ".ply", ".aux", ".map.json"}) outputs[suffix] = film.output(suffix);
    return outputs;
  };
  std::mt19937 random(7);
  for (int round = 0; round < 100; ++round) {
    const std::string text = random_master_list(random);
    SCOPED_TRACE(text);
    Sources outputs = build(text);
    ASSERT_EQ(build(outputs[".mlf"]), outputs);

    const Scratch folder;
    for (const auto& [suffix, bytes] : outputs) folder.write("f" + suffix, bytes);
    Disk with_map, without_map;
    ASSERT_EQ(build(film::dump_binary(folder.path() / "f.ply", "mlf", with_map)), outputs);
    remove(folder.path() / "f.map.json");
    const std::string unnamed = film::dump_binary(folder.path() / "f.aux", "mlf", without_map);
    Sources rebuilt = build(std::regex_replace(unnamed, std::regex(R"(film\w+\.voc)"), "v.voc"));
    ASSERT_EQ(rebuilt[".ply"], outputs[".ply"]);
    ASSERT_EQ(rebuilt[".aux"], outputs[".aux"]);
  }
}

TEST(Film, ItsBinariesAreShownAloneAndRefusedWhenDamagedOrMixed) {
  const Scratch folder;
  folder.write("a.mlf", record("a&b", "SHOT", {"END"}, R"(TRACK 1 2 "" "\"Hi\" \\N" 1 2 3 4 5 6)"));
  folder.write("b.mlf", record("x", "LOOP", {"y", "y", "y"}) + record("y", "SHOT", {"END"}));
  ASSERT_EQ(folder.shell("gfc build -o out && cp out/a.ply p.ply && cp out/a.aux q.aux").status, 0);
  EXPECT_EQ(Json::parse(folder.gfc({"dump", "p.ply"}).out)["records"][1],
            Json::parse(R"({"offset": 8, "cd_index": 0, "tag": "SHOT_8", "type": "SHOT", "links": ["TERMINAL_14"],
                            "backlinks": ["TERMINAL_0"], "rule": "NONE"})"));
  EXPECT_EQ(Json::parse(folder.gfc({"dump", "q.aux"}).out), Json::parse(R"({"films": [{"cd_index": 0, "offset": 0,
      "tracks": [[{"first_frame": 1, "last_frame": 2, "voice_bytes": 0, "subtitle": "\"Hi\" \\N",
                   "scores": [1, 2, 3, 4, 5], "points": 6}]]}]})"));
  EXPECT_THAT(folder.gfc({"dump", "out/a.ply", "--as", "dot"}).out,
              HasSubstr(R"([label="shot A&amp;B" + "\n" + "\"Hi\" \\N",)"));
  for (const auto& [command, message] : std::map<std::string, std::string>{
           {"gfc run p.ply", "needs `p.aux` too"},
           {"head -c 12 p.ply > r.ply; gfc dump r.ply", "record at byte 8 is damaged or cut short"},
           {"head -c 40 q.aux > r.aux; gfc dump r.aux", "atom at byte 0 is damaged or cut short"},
           {"cp p.ply s.ply; cp out/b.aux s.aux; gfc run s.ply", "number of films: 1 and 2"},
           {"cp p.ply t.ply; cp out/b.map.json t.map.json; gfc dump t.ply", "of another playlist"},
           {"cp p.ply u.ply; echo '[1]' > u.map.json; gfc dump u.ply", "`u.map.json`: it is damaged"}}) {
    const Finished run = folder.shell(command);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST(Film, AKicadNetlistOfEitherVersionGivesItsMasterList) {
  const std::string version_d = R"((export (version D)
      (design (sheet (title_block (title 12"-reel) (comment (value "a ) b")))))
      (components
        (comp (ref J1) (value JUMPER)) (comp (ref J2) (value net) (libsource (lib film) (part JUMPER)))
        (comp (ref gate1) (value "Long Door") (libsource (part LP)) (fields (field (name ref) x))))
      (later (net (node (ref GHOST) (pin 1))) (odd))
      (nets (net (code 1) (name "") (node (ref J1) (pin 2)) (node (ref gate1) (pin 1)))
            (net (code 2) (name comp) (node (ref gate1) (pin 2)) (node (ref J2) (pin 1)))
            (net (code 3) (name open) (node (ref J2) (pin 2))))))";
  const std::string version_e = std::regex_replace(version_d, std::regex(R"( (\w+)\))"), "\n\t\"$1\"\n)");
  for (const std::string& netlist : {version_d, version_e}) {
    Analysed film(
        "f.axi",
        {{"f.axi", ""}, {"f.net", netlist}, {"f.xrf", "left over"}, {"gfc.toml", "film.parts.'long door' = 'MLDI'"}});
    EXPECT_EQ(film.output(".mlf"),
              "CONTROL J1\nTYPE TERMINAL\nLINK GATE1\nBACKLINK START\n\n"
              "FILM GATE1\nTYPE LEADIN\nRULE SKIP\nLINK J2\nBACKLINK J1\n\n"
              "CONTROL J2\nTYPE TERMINAL\nLINK END\nBACKLINK GATE1\n");
  }
}

TEST(Film, EverySymbolOfOurLibraryIsAPartAndEveryKindHasOne) {
  const std::string library = read_file(source_root() / "kicad/gamefilm.kicad_sym");
  const std::regex value(R"re(\(property "Value" "([^"]*)")re");
  std::set<film::Kind> kinds;
  for (std::sregex_iterator match(library.begin(), library.end(), value); match != std::sregex_iterator(); ++match)
    kinds.insert(film::find_part_type((*match)[1].str()).value().kind);
  EXPECT_EQ(kinds.size(), film::all_kinds().size());
}

TEST(Film, RealCircuitsParseAndHaveOnlyUnknownParts) {
  if (!exists(samples())) GTEST_SKIP();
  for (const std::string& name : files_under(samples() / "netlists")) {
    const std::string text = read_file(samples() / "netlists" / name);
    const std::regex part(R"(\(comp\s)");
    const auto parts = std::distance(std::sregex_iterator(text.begin(), text.end(), part), std::sregex_iterator());
    const Scratch folder;
    folder.write("f.net", text);
    Project project;
    EXPECT_THAT(summaries(project.analyse(folder.write("f.axi", "")).diagnostics),
                ::testing::AllOf(::testing::SizeIs(parts), ::testing::Each(HasSubstr("film/unknown-part"))))
        << name;
  }
}

TEST(Film, RealSoundsAreSound) {
  if (!exists(samples())) GTEST_SKIP();
  for (const std::string& name : files_under(samples() / "sounds")) {
    const Analysed film("f.mlf",
                        {{"f.mlf", formatted("FILM a\nTYPE SHOT\nLINK END\nTRACK 0 9 \"{}\" \"\" 0 0 0 0 0 0", name)},
                         {name, read_file(samples() / "sounds" / name)}});
    EXPECT_THAT(summaries(film.warnings()), IsEmpty());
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

TEST(Film, AToolSaysWhenItsFilesLookOutOfPlace) {
  const Scratch folder;
  folder.write("a.axi", "SHOT a\n");
  folder.write("a.net", "(export)");
  folder.write("a.mlf", "SHOT a\n");
  EXPECT_THAT(folder.shell("gfc mkmaster a.axi a.net -o b.mlf").err,
              ::testing::HasSubstr("`a.axi` was read as a .net file, since this tool takes .net, then .axi"));
  EXPECT_THAT(folder.shell("gfc mkaux a.axi -o a.aux").err, ::testing::HasSubstr("was read as a .mlf file"));
  EXPECT_THAT(folder.shell("gfc mkaux a.mlf -o a.aux").err, ::testing::Not(::testing::HasSubstr("was read as")));
}

TEST(Film, TheSpecificationsExcerptsParse) {
  if (!exists(samples())) GTEST_SKIP();
  for (const char* name : {"spec-netlist.net", "spec-crossref.xrf", "spec-tracks.axi"}) {
    EXPECT_NO_THROW(Analysed(name, read_file(samples() / "film" / name)));
  }
}

}  // namespace
}  // namespace gfc::test
