// Each language's style, the bytes that formatting keeps, and `gfc fmt` itself.

#include "ide/formatting.h"

#include <algorithm>
#include <random>

#include "core/diagnostics.h"
#include "ir/behaviour.h"
#include "languages/scene/syntax/parse.h"
#include "project/languages.h"
#include "project/walk.h"
#include "registry/registry.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

std::string tidied(const Path& name, const std::string& bytes, std::string_view encoding = utf8) {
  const SourceFile file(name, bytes, encoding);
  return with_new_text(bytes, encoding, edited_text(file.text(), formatting_of(file).edits)).value();
}

void expect_layout(const Path& name, const std::string& before, const std::string& after,
                   std::string_view encoding = utf8) {
  EXPECT_EQ(tidied(name, before, encoding), after);
  EXPECT_EQ(tidied(name, after, encoding), after);
}

TEST(Formatting, AlignsTracksAndProfiles) {
  expect_layout("a.axi", R"( shot  a
TRACK# first
0 70 "" "Café" 0 -10 0 0 0 5
# wide
1000 1500 "v.voc" "日本語" 100 0 0 0 0 -100

BURN b
0 20 0 0 0 # shelf
-30 0 0 0 100   # crate
)",
                R"(shot a
TRACK  # first
     0   70 ""      "Café"      0 -10  0  0  0     5
  # wide
  1000 1500 "v.voc" "日本語"  100   0  0  0  0  -100

BURN b
    0 20  0  0   0  # shelf
  -30  0  0  0 100  # crate
)");
  expect_layout("a.mlf", "CONTROL  c\n TYPE SWITCH\nDATA 30 0 0 0 0\nDATA 0 100 0 0 0\nLINK a\tb",
                "CONTROL c\nTYPE SWITCH\nDATA 30   0  0  0  0\nDATA  0 100  0  0  0\nLINK a b\n");
}

TEST(Formatting, SpacesScenesButNotTheirValues) {
  expect_layout("a.sif", R"( [ MODELS = { ! Flag ( "a  b" )&&Count("x",- 1)>-2*3 } ]
  model = big  box ,noun=BOX,pos = {1, 2,3} ,hidden// why
model=a / b,heading=1,5,noun=X/* touches */ , ego
;  not ,a comment
[ACTORS ]  junk
model=c,pos={1,2 // open
)",
                R"([MODELS={!Flag("a  b") && Count("x", -1) > -2 * 3}]
model=big  box, noun=BOX, pos={1, 2,3}, hidden  // why
model=a / b, heading=1,5, noun=X/* touches */ , ego
;  not ,a comment
[ACTORS ]  junk
model=c, pos={1,2 // open
)");
}

TEST(Formatting, AlignsOneLineStreamsAndTimes) {
  expect_layout("a.movie", R"(stream a/{type vector interpolator TCB{bias 1}watcher Print}
stream zoom {type double interpolator Linear watcher Print}
time 0{zoom 1}
time 10.5 {a/ ( 1 ,2,3 )}
time 11 {
zoom 2 {
bias 1
# last
}
}
)",
                R"(stream a/   { type vector interpolator TCB { bias 1 } watcher Print }
stream zoom { type double interpolator Linear         watcher Print }
time 0    { zoom 1 }
time 10.5 { a/ (1, 2, 3) }
time 11 {
  zoom 2 {
    bias 1
    # last
  }
}
)");
  expect_layout("a.movie", "stream a {type string watcher Print}\nstream bcd {type int watcher Print}\n",
                "stream a   { type string watcher Print }\nstream bcd { type int    watcher Print }\n");
}

TEST(Formatting, SpacesScriptsAndMetadata) {
  expect_layout("a.sba", " Burst :3 ,0.2,1 , ,\nIdleSync :\nTalk:1,my  file.wav#c \n",
                "Burst: 3, 0.2, 1,,\nIdleSync:\nTalk: 1, my  file.wav  #c\n");
  expect_layout("a.meta", " weight=2\nSerious/Silly :9\nbody=a =b.png\n",
                "weight = 2\nSerious/Silly: 9\nbody = a =b.png\n");
}

TEST(Formatting, IndentsAndSpacesMonsters) {
  expect_layout("a.sbl", R"(enum E {
a ,
b
}
fn at (to to:int,by:[ int;2 ])->int{return - to-by [0]- - 1}
  /* two
     lines */
monster M{
state s{
for i in - 1 .. n{move by - 1 ;x=~ y . z}
if a and
b
or not(c){
wait until(d)
// last
}
else{}
match x{
1=>f (a /* b */, c)
- 1=>
stop
}
}
}
test "t"{
map("#",
".")
expect - 1<f(
2
)
}
)",
                R"(enum E {
  a,
  b
}
fn at(to to: int, by: [int; 2]) -> int { return -to - by[0] - -1 }
  /* two
     lines */
monster M {
  state s {
    for i in -1..n { move by -1; x = ~y.z }
    if a and
        b
        or not (c) {
      wait until (d)
      // last
    }
    else { }
    match x {
      1 => f(a /* b */, c)
      -1 =>
        stop
    }
  }
}
test "t" {
  map("#",
      ".")
  expect -1 < f(
    2
  )
}
)");
}

TEST(Formatting, LaysOutStructsListsAndGroups) {
  expect_layout("a.sbl", R"(use ai / common;const half=1/2
struct T{who:entity,path:[ vec3;.. 8 ]=[ ]}
struct U {
a:int=- 1,
b:T
}
monster M{
param pace=- 1
group g{
state s (e:entity){
defer{(e as M) . n-=1}
wait for order (a,b)
for x in[1,- 2]{items . push (T (who=e))}
match n{
1,- 2=>goto to (spawn M (pace=2))
}
if e is M and n in[1]{}
}
}
}
)",
                R"(use ai/common; const half = 1 / 2
struct T { who: entity, path: [vec3; ..8] = [] }
struct U {
  a: int = -1,
  b: T
}
monster M {
  param pace = -1
  group g {
    state s(e: entity) {
      defer { (e as M).n -= 1 }
      wait for order(a, b)
      for x in [1, -2] { items.push(T(who = e)) }
      match n {
        1, -2 => goto to(spawn M(pace = 2))
      }
      if e is M and n in [1] { }
    }
  }
}
)");
}

TEST(Formatting, LaysOutAnIfThatGivesAValue) {
  expect_layout("a.sbl", R"(fn f() {
x=if a{- 1}else{2}-3
let y=if a{
if b{1}else{- 2}
}
else if c{
3
}else{
4
}
g(1,
if a{
2
}else{3},
4)
if if a{b}else{c}{
stop
}
}
)",
                R"(fn f() {
  x = if a { -1 } else { 2 } - 3
  let y = if a {
    if b { 1 } else { -2 }
  }
  else if c {
    3
  } else {
    4
  }
  g(1,
    if a {
      2
    } else { 3 },
    4)
  if if a { b } else { c } {
    stop
  }
}
)");
}

TEST(Formatting, KeepsAnAssertionApartFromANameThatIsAssert) {
  expect_layout("a.sbl",
                "fn f() {\nassert  (a)==b\nassert  [1]==c\nassert- 1<d\nassert( e )\nassert[0]=is-as-group\n}\n",
                "fn f() {\n  assert (a) == b\n  assert [1] == c\n  assert -1 < d\n  assert(e)\n  assert[0] = is - as - "
                "group\n}\n");
}

TEST(Formatting, KeepsEveryLineAndItsEnd) {
  expect_layout("a.sba", "\n\n\nA:1 \r\n\t\r\r\nB:2\rC:3\r\n\n \n", "\n\n\nA: 1\r\n\r\r\nB: 2\rC: 3\r\n");
  expect_layout("a.sba", "A:1\r\nB:2", "A: 1\r\nB: 2\r\n");
  expect_layout("a.sba", "A:1\r \nB:2\n", "A: 1\r \nB: 2\n");
  expect_layout("a.sba", " \n", "");
}

TEST(Formatting, KeepsTheBytesOfEachEncoding) {
  expect_layout("a.sba", "A:\xA0\x93\xE9\x94,1\x1A\r\n", "A: \x93\xE9\x94, 1\n\x1A\r\n", "windows-1252");
  expect_layout("a.sba", "\xEF\xBB\xBFG:\xC3\xA9,1\n", "\xEF\xBB\xBFG: \xC3\xA9, 1\n", "windows-1252");
  // A pair of surrogates.
  expect_layout("a.sba", "\xFF\xFE\x3D\xD8\0\xDE:\0x\0\x1A"s, "\xFF\xFE\x3D\xD8\0\xDE:\0 \0x\0\n\0\x1A"s);
  expect_layout("a.sba", "\xFE\xFF\0G\0:\0x\0\r"s, "\xFE\xFF\0G\0:\0 \0x\0\r"s);
}

TEST(Formatting, EditsTakeTheFilesEncoding) {
  EXPECT_EQ(with_new_text("\xE9", "windows-1252", "€é"), "\x80\xE9");
  EXPECT_EQ(with_new_text("\xE9", "windows-1252", "日é"), std::nullopt);
  EXPECT_EQ(with_new_text("\xFE\xFF", utf8, "😀"), "\xFE\xFF\xD8\x3D\xDE\0"s);
  EXPECT_EQ(with_new_text("a\xE9", utf8, "b\uFFFD"), std::nullopt) << "the invalid byte would be lost";
}

TEST(Formatting, OneLongCellWidensNothingElse) {
  const std::string row = "    0   1 \"\" \"a\"   0  0  0  0  0    0  # c\n";
  const std::string text = "SHOT a\nTRACK\n" + row + replaced(row, "a", std::string(500, 'a')) + row;
  EXPECT_EQ(tidied("a.axi", text), text);
}

/// An editor is also given tokens within a scene's braces, where the space is part of a value.
Tokens tokens_of(const SourceFile& file) {
  return extension_of(file.path()) == ".sif" ? scene::lex(file) : language_of(file.path())->tokens(file);
}

/// With other white space wherever that means nothing. Within a line of a faulty scene or .meta, it may.
std::string scrambled(const Path& name, const std::string& text, bool is_faultless, std::mt19937& random) {
  const SourceFile file(name, text);
  const bool has_free_gaps = is_faultless || (extension_of(name) != ".sif" && extension_of(name) != ".meta");
  const std::array blanks{" ", "\t", "    ", " \u00A0"};
  const Tokens tokens = tokens_of(file);
  std::vector<Edit> edits;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Token &before = tokens[i - 1], &token = tokens[i];
    if (before.text().starts_with("/*") || token.text().starts_with("/*") || token.is("/")) continue;
    // Whether a bracket touches `assert` says what the word means.
    if (before.text() == "assert" && before.span.end == token.span.begin) continue;
    const bool is_margin = before.kind == Token::Kind::line_end;
    const bool has_room = before.span.end != token.span.begin || token.is(",") || token.is("(") || token.is("=");
    if (is_margin || (has_free_gaps && has_room))
      edits.push_back({token.span.at_start(), blanks.at(random() % blanks.size())});
  }
  return edited_text(file.text(), edits);
}

std::vector<std::string> spellings_in(const Path& name, const std::string& text) {
  const SourceFile file(name, text);
  std::vector<std::string> spellings;
  for (const Token& token : tokens_of(file)) {
    if (token.kind == Token::Kind::line_end) continue;
    std::string spelling(trimmed(token.text()));
    // A scene's condition is one token.
    if (spelling.starts_with('{')) std::erase(spelling, ' ');
    spellings.push_back(formatted("{}: {}", token.span.start().line, spelling));
  }
  return spellings;
}

/// The diagnostics and the outputs. Code is given as its IR, which has the lines of traps but not their columns.
std::vector<std::string> all_that_comes_of(const Path& folder) {
  Project project;
  const std::vector<AnalysedUnit> units = project.analyse_all(find_sources(project, folder), 0);
  std::vector<std::string> results = summaries(diagnostics_of(units));
  for (const AnalysedUnit& unit : units) {
    if (unit.analysis == nullptr) continue;
    for (Artifact& artifact : registry::artifacts_of(unit, project.files()))
      results.push_back(std::move(artifact.bytes));
    if (const auto* behaviour = dynamic_cast<const ir::Behaviour*>(unit.analysis.get()))
      results.push_back(behaviour->dump({&behaviour->source(), "flat"}));
  }
  return results;
}

void expect_only_layout_to_change(const Path& root, bool is_faultless) {
  const Scratch folder;
  std::mt19937 random(1);
  std::map<std::string, std::string> results;
  for (const std::string& name : files_under(root)) {
    const std::string clean = with_media(read_file(root / name));
    if (language_of(name) == nullptr || extension_of(name) == ".map") {
      folder.write(name, clean);
      continue;
    }
    SCOPED_TRACE(name);
    const bool parses = formatting_of(SourceFile(name, clean)).mistakes.empty();
    const std::string messy = parses ? scrambled(name, clean, is_faultless, random) : clean;
    const std::string& result = results[name] = tidied(name, messy);
    folder.write(name, messy);
    EXPECT_EQ(result, parses && !is_faultless ? tidied(name, clean) : clean);
    EXPECT_EQ(tidied(name, result), result);
    EXPECT_EQ(spellings_in(name, result), spellings_in(name, messy));
    if (is_faultless && result != messy) {
      EXPECT_EQ(tidied(name, replaced(messy, "\n", "\r\n")), replaced(result, "\n", "\r\n"));
    }
  }
  const std::vector<std::string> before = all_that_comes_of(folder.path());
  for (const auto& [name, text] : results) folder.write(name, text);
  const std::vector<std::string> after = all_that_comes_of(folder.path());
  ASSERT_EQ(after.size(), before.size());
  for (std::size_t i = 0; i < after.size(); ++i) EXPECT_EQ(after[i], before[i]);
}

TEST(Formatting, RestoresScrambledExamples) { expect_only_layout_to_change(source_root() / "examples", true); }

TEST(Formatting, ChangesNothingButTheLayoutOfTheCases) {
  expect_only_layout_to_change(source_root() / "tests/cases", false);
}

TEST(FormattingCommand, ChecksAndThenFormatsWhatParses) {
  const Scratch folder;
  folder.write("a.sba", "Idle:1");
  folder.write("broken.sbl", "monster  {");
  folder.write("nul.sba", "Idle:\0 1"s);
  const auto untouched = fs::last_write_time(folder.write("tidy.sba", "Idle: 1\n"));
  const Finished checked = folder.gfc({"fmt", "--check", "a.sba", "tidy.sba"});
  EXPECT_EQ(checked.status, 1);
  EXPECT_EQ(checked.out, "would format a.sba\n");
  EXPECT_EQ(folder.read("a.sba"), "Idle:1");

  const Finished done = folder.gfc({"fmt"});
  EXPECT_EQ(done.status, 1);
  EXPECT_EQ(done.out, "formatted a.sba\n");
  EXPECT_THAT(done.err, ::testing::AllOf(HasSubstr("sbl/syntax"), HasSubstr("gfc/not-text")));
  EXPECT_EQ(folder.read("a.sba"), "Idle: 1\n");
  EXPECT_EQ(folder.read("broken.sbl"), "monster  {");
  EXPECT_EQ(fs::last_write_time(folder.path() / "tidy.sba"), untouched);
  EXPECT_EQ(folder.gfc({"fmt", "absent.sba"}).status, 2);
}

TEST(FormattingCommand, KeepsLinksAndPermissionsAndRefusesWhatItWouldHarm) {
  const Scratch folder;
  const fs::perms unusual = fs::perms::owner_all | fs::perms::group_read;
  const Path real = folder.write("real.sba", "Idle:1");
  fs::permissions(real, unusual);
  fs::create_symlink("real.sba", folder.path() / "link.sba");
  fs::permissions(folder.write("fixed.sba", "Idle:1"), fs::perms::owner_read);
  // This encoding has two codes for `≒`, and writing it back would give the other.
  folder.write("gfc.toml", "encoding = 'cp932'");
  folder.write("odd.sba", "Look:\x87\x90\n");
  const Finished done = folder.gfc({"fmt"});
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.err,
              ::testing::AllOf(HasSubstr("`fixed.sba`: it is read-only"), HasSubstr("`odd.sba`: the result")));
  EXPECT_EQ(folder.read("fixed.sba"), "Idle:1");
  EXPECT_EQ(folder.read("real.sba"), "Idle: 1\n");
  EXPECT_EQ(fs::status(real).permissions(), unusual);
  EXPECT_TRUE(is_symlink(folder.path() / "link.sba"));
}

TEST(FormattingCommand, PassesTheExamplesAndWhatIsBuiltBesideThem) {
  const Scratch folder;
  folder.copy_in(source_root() / "examples", "examples");
  const Finished done = folder.shell("cd examples && gfc build film/night.axi -o film && gfc fmt --check");
  EXPECT_EQ(done.status, 0) << done.out << done.err;
}

}  // namespace
}  // namespace gfc::test
