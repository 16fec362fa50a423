// What a film must not depend on in its drawing, and what it infers where the specification's grammar is silent.

#include <algorithm>
#include <random>

#include "languages/film/check/passes.h"
#include "support/analysed.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

std::string net(const std::vector<std::pair<std::string, int>>& pins) {
  std::string text = "(net (name N)";
  for (const auto& [part, pin] : pins) text += formatted(" (node (ref {}) (pin {}))", part, pin);
  return text + ")\n";
}

Sources kicad_film(const std::vector<std::string>& parts, const std::string& nets, const std::string& axi = "") {
  return {{"f.axi", axi}, {"f.net", formatted("(export (components {}) (nets {}))", joined(parts, "\n"), nets)}};
}

TEST(FilmDrawings, ReferencesAreOrderedWithTheirNumbersAsNumbers) {
  const std::vector<std::string> ordered{
      "A",   "A-1", "A01", "A1", "A1B", "A2", "A2B3", "A2B10", "A10", "A99999999999999999999", "A100000000000000000000",
      "AB1", "A_1", "B1"};
  for (std::size_t i = 0; i < ordered.size(); ++i) {
    for (std::size_t j = 0; j < ordered.size(); ++j)
      EXPECT_EQ(film::is_earlier_reference(ordered[i], ordered[j]), i < j) << ordered[i] << ' ' << ordered[j];
  }
}

TEST(FilmDrawings, TheOrderOfPartsInAKicadNetlistChangesNoOutput) {
  std::vector<std::string> parts{"(comp (ref ASK1) (value LP))",   "(comp (ref HALL1) (value SC))",
                                 "(comp (ref J1) (value JUMPER))", "(comp (ref J2) (value JUMPER))",
                                 "(comp (ref way2) (value SC))",   "(comp (ref WAY10) (value SC))"};
  const std::string nets = net({{"J1", 2}, {"ASK1", 1}, {"ASK1", 4}}) + net({{"ASK1", 2}, {"WAY10", 1}}) +
                           net({{"ASK1", 3}, {"way2", 1}}) + net({{"WAY10", 2}, {"way2", 2}, {"HALL1", 1}}) +
                           net({{"HALL1", 2}, {"J2", 1}});
  const std::string axi = "SHOT HALL1\nTRACK 0 9 \"\" \"By 2\" 0 0 0 0 0 0\nTRACK 0 9 \"\" \"By 10\" 0 0 0 0 0 0";
  Analysed flat("f.axi", kicad_film(parts, nets, axi));
  EXPECT_THAT(flat.output(".mlf"), HasSubstr("BACKLINK WAY2 WAY10\nTRACK\n\t0 9 \"\" \"By 2\""));
  std::mt19937 random(3);
  for (int round = 0; round < 20; ++round) {
    std::ranges::shuffle(parts, random);
    Analysed moved("f.axi", kicad_film(parts, nets, axi));
    for (const char* suffix : {".mlf", ".ply", ".aux", ".map.json"})
      ASSERT_EQ(moved.output(suffix), flat.output(suffix)) << joined(parts, " ");
  }
}

TEST(FilmDrawings, AnEditedSymbolIsStillItsLibrarysPart) {
  const std::map<std::string, std::string> types{
      {"SC_1", "SHOT"}, {"LDO_12", "LEADOUT"}, {"SIG_GEN_2", "COUNT"}, {"Door_1", "LEADIN"}, {"SC_7", "LEADOUT"}};
  for (const auto& [symbol, type] : types) {
    Sources files =
        kicad_film({"(comp (ref J1) (value JUMPER)) (comp (ref J2) (value JUMPER))",
                    formatted(R"((comp (ref GATE1) (value "The gate") (libsource (lib "") (part "{}"))))", symbol)},
                   net({{"J1", 2}, {"GATE1", 1}}) + net({{"GATE1", 2}, {"J2", 1}}));
    files["gfc.toml"] = "[film.parts]\ndoor = 'LDI'\nSC_7 = 'LDO'";
    EXPECT_THAT(Analysed("f.axi", files).output(".mlf"), HasSubstr("GATE1\nTYPE " + type + "\n")) << symbol;
  }
}

TEST(FilmDrawings, ARelayWithNoDataTestsTheCountAmongItsBacklinks) {
  const auto film = [](std::string_view key_leads_to, std::string_view relay_lines) {
    return Analysed("f.mlf", formatted("FILM ask\nTYPE LOOP\nLINK key door ask\nCONTROL key\nTYPE COUNT\nLINK {}\n"
                                       "CONTROL door\nTYPE RELAY\nLINK ask END\n{}",
                                       key_leads_to, relay_lines))
        .output(".ply");
  };
  EXPECT_EQ(film("door", "BACKLINK ask key"), film("door", "DATA key"));
  EXPECT_EQ(film("door", ""), film("door", "DATA key"));
  EXPECT_EQ(film("ask", "BACKLINK key ask"), film("ask", "DATA key"));
}

TEST(FilmDrawings, ADrawnRelayWithNoSenseWireTestsTheCountThatLeadsToIt) {
  const Sources files = kicad_film(
      {"(comp (ref J1) (value JUMPER)) (comp (ref J2) (value JUMPER))",
       "(comp (ref KEY1) (value SIG_GEN)) (comp (ref DOOR1) (value RELAY))"},
      net({{"J1", 2}, {"KEY1", 1}}) + net({{"KEY1", 2}, {"DOOR1", 1}}) + net({{"DOOR1", 2}, {"DOOR1", 3}, {"J2", 1}}));
  EXPECT_THAT(Analysed("f.axi", files).output(".mlf"), HasSubstr("TYPE RELAY\nDATA KEY1\n"));
}

}  // namespace
}  // namespace gfc::test
