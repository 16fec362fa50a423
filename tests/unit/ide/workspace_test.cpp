// How little a change makes a workspace do.

#include "ide/workspace.h"

#include <random>

#include "editing.h"
#include "support/films.h"

namespace gfc::test {
namespace {

class LiveWorkspace : public ::testing::Test {
 protected:
  LiveWorkspace() {
    for (const auto& [name, text] :
         location() + Sources{{"bar.sif", ""}, {"ai/a.sbl", ""}, {"ai/b.sbl", "use a"}, {"ai/c.sbl", ""}})
      folder.write(name, text);
    workspace.add_folder(folder.path());
    units = workspace.all_units({});
  }

  Path path(const char* name) const { return folder.path() / name; }

  /// The first file of each unit that must be analysed again, which it then is.
  Strings spoiled() {
    Strings names;
    for (const Workspace::Unit* unit : units) {
      if (!unit->is_analysed) names.push_back(unit->paths.front().filename());
    }
    units = workspace.all_units({});
    return names;
  }

  Strings spoiled_by_writing(const char* name, const char* text) {
    folder.write(name, text);
    workspace.notice_changes_on_disk();
    return spoiled();
  }

  Scratch folder;
  Workspace workspace;
  std::vector<const Workspace::Unit*> units;
};

TEST_F(LiveWorkspace, AnEditSpoilsOnlyTheUnitsThatReadTheFile) {
  for (const char* name : {"din112p.sif", "ai/a.sbl", "gfc.toml"}) workspace.open_buffer(path(name), folder.read(name));
  EXPECT_THAT(spoiled(), IsEmpty());
  workspace.change_buffer(path("din112p.sif"), "[");
  EXPECT_THAT(spoiled(), ElementsAre("din.sif"));
  workspace.change_buffer(path("ai/a.sbl"), "const a = 1");
  EXPECT_THAT(spoiled(), ElementsAre("a.sbl", "b.sbl"));
  workspace.change_buffer(path("gfc.toml"), "");
  EXPECT_EQ(spoiled().size(), 5);
}

TEST_F(LiveWorkspace, ALongSearchOfAStoryComesLastAndCanBeCancelled) {
  const auto codes_in = [&](const char* name) {
    Strings codes;
    for (const Diagnostic& each : workspace.diagnostics_in(path(name))) codes.emplace_back(each.code->name());
    return codes;
  };
  workspace.open_buffer(path("f.mlf"),
                        large_film(Plot::rooms) + record("lost", "SHOT", {"END"}, "VIDEO \"none.webm\""));
  workspace.open_buffer(path("ai/c.sbl"), "const a = b");
  while (workspace.has_quick_work()) workspace.work({});
  EXPECT_THAT(workspace.take_news(), IsSupersetOf({path("f.mlf"), path("ai/c.sbl")}));
  EXPECT_THAT(codes_in("f.mlf"), ElementsAre("film/missing-clip"));
  EXPECT_THAT(codes_in("ai/c.sbl"), ElementsAre("sbl/unknown-name"));

  const std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(workspace.work(stop.get_token()), Workspace::Cancelled);
  EXPECT_THAT(codes_in("f.mlf"), ElementsAre("film/missing-clip"));
  workspace.work({});
  EXPECT_FALSE(workspace.has_work());
  EXPECT_THAT(workspace.take_news(), ElementsAre(path("f.mlf")));
  EXPECT_THAT(codes_in("f.mlf"), ElementsAre("film/unreachable", "film/missing-clip"));
}

TEST_F(LiveWorkspace, AFileIsAFilmOfItsOwnOnlyWhileNothingIncludesIt) {
  const auto errors_in = [&](const char* name) {
    while (workspace.has_work()) workspace.work({});
    return workspace.diagnostics_in(path(name)).size();
  };
  const std::string first = record("one", "LOOP", {"two", "END", "END"});
  folder.write("film/f.mlf", first);
  for (const char* name : {"film/two.mlf", "aside/two.mlf"}) {
    folder.write(name, record("two", "SHOT", {"one"}));
    workspace.open_buffer(path("film/f.mlf"), first);
    workspace.open_buffer(path(name), folder.read(name));
    EXPECT_EQ(errors_in(name), 1);
    workspace.change_buffer(path("film/f.mlf"), formatted("INCLUDE \"../{}\"\n{}", name, first));
    EXPECT_EQ(errors_in(name) + errors_in("film/f.mlf"), 0) << name;
    workspace.change_buffer(path("film/f.mlf"), first);
    EXPECT_EQ(errors_in(name), 1);
  }
}

TEST_F(LiveWorkspace, ANewFileSpoilsOnlyTheUnitsThatReadItsFolder) {
  EXPECT_THAT(spoiled_by_writing("ai/notes.txt", ""), ElementsAre("b.sbl"));
  EXPECT_THAT(spoiled_by_writing("data/deep/new.gas", ""), ElementsAre("bar.sif", "din.sif"));
  EXPECT_THAT(spoiled_by_writing("ai/c.sbl", ""), IsEmpty());
  workspace.open_buffer("/nowhere/untitled.sbl", "");
  EXPECT_THAT(spoiled(), IsEmpty());
  EXPECT_EQ(units.size(), 6);
}

TEST_F(LiveWorkspace, WorkThatIsCancelledLeavesNoResultAndIsDoneAgain) {
  workspace.open_buffer(path("ai/c.sbl"), "const c = d");
  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_THROW(workspace.work(stopped.get_token()), Workspace::Cancelled);
  EXPECT_THAT(workspace.take_news(), IsEmpty());
  workspace.work({});
  EXPECT_THAT(workspace.take_news(), ElementsAre(path("ai/c.sbl")));
  EXPECT_EQ(workspace.diagnostics_in(path("ai/c.sbl")).size(), 1);
}

/// The example dictionary, open in a workspace.
class LiveDictionary : public ::testing::Test {
 protected:
  LiveDictionary() {
    folder.copy_in(source_root() / "examples/words", ".");
    workspace.add_folder(folder.path());
  }

  /// Edits a file both in the workspace and on the disk, and says whether the rest of its unit was spared.
  bool edit(const std::string& name, const std::string& text) {
    const Workspace::Unit& unit = *workspace.all_units({}).at(0);
    workspace.change_buffer(folder.write(name, text), text);
    const bool was_spared = !unit.edited_parts.empty();
    while (workspace.has_work()) workspace.work({});
    Project afresh;
    EXPECT_EQ(summaries(unit.diagnostics), summaries(afresh.analyse(folder.path() / name).diagnostics)) << text;
    return was_spared;
  }

  Scratch folder;
  Workspace workspace;
};

TEST_F(LiveDictionary, AnEditIsCheckedWithTheScriptsThatItMeetsAndGivesWhatAWholeCheckDoes) {
  const Strings names{"Actions/eat_actor1.sba", "Actions/eat_patient1.sba", "Actions/hug_actor5.sba",
                      "Metadata/cat.meta"};
  const Strings lines{"IdleSync:\n", "Idle: 1, unheard.wav\n", "Idle 1\n", "weight = 70\n", "# gfc: allow\n"};
  std::mt19937 random(1);
  for (int step = 0; step < 25; ++step) {
    const std::string& name = names[random() % names.size()];
    EXPECT_TRUE(edit(name, read_file(source_root() / "examples/words" / name) + lines[random() % lines.size()] +
                               formatted("# {}\n", step)));
  }
}

TEST_F(LiveDictionary, AFlawThatIsReportedOnlyOnceTakesAWholeCheck) {
  folder.write("SFX/torn.wav", "RIFF");
  EXPECT_FALSE(edit("Actions/hug_actor5.sba", folder.read("Actions/hug_actor5.sba") + "Idle: 1, torn.wav\n"));
  EXPECT_FALSE(edit("Actions/eat_actor1.sba", folder.read("Actions/eat_actor1.sba") + "Idle: 1, torn.wav\n"));
}

}  // namespace
}  // namespace gfc::test
