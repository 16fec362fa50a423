// Story analysis, against a search of every state of the real player.

#include "languages/film/language.h"
#include "languages/film/story/analyst.h"
#include "languages/film/story/endings.h"
#include "languages/film/story/outlook.h"
#include "languages/film/story/playing.h"
#include "languages/film/story/survey.h"
#include "story_reference.h"
#include "support/json.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using film::story::Conclusions;
using film::story::FaultType;
using film::story::Goal;

constexpr std::size_t ample_budget = 16'000'000;

/// One random film, with what is true of it.
class Trial {
 public:
  explicit Trial(unsigned seed)
      : uses_profile_(seed % 4 != 0),
        story_(seed, uses_profile_),
        unit_(project_.analyse(folder_.write("f.mlf", story_.text()))),
        model_(film::film_of(*unit_.fit_to_show())),
        binaries_(model_),
        truth_(binaries_.film(), film::story::ending_marks_of(model_).is_marked) {}

  const std::string& text() const { return story_.text(); }
  const std::vector<Diagnostic>& diagnostics() const { return unit_.diagnostics; }

  void check_exact_analysis() {
    const Conclusions conclusions = film::story::Analyst(model_, ample_budget, {}).conclude();
    EXPECT_TRUE(conclusions.is_complete());
    check_faults(conclusions, true);
    check_goals(conclusions);
    std::map<std::size_t, int> skipped, truly_skipped;
    for (const auto& [id, playthrough] : conclusions.skipped_endings)
      skipped[id] = static_cast<int>(playthrough.choices.size());
    for (const auto& [goal, choices] : truth_.least_choices) {
      if (goal.type == Goal::Type::ending_skipped) truly_skipped[goal.record] = choices;
    }
    EXPECT_EQ(skipped, truly_skipped);
  }

  /// Gives whether it settled everything.
  bool check_estimate() {
    const Conclusions conclusions = film::story::Analyst(model_, ample_budget, {}).estimate();
    EXPECT_TRUE(uses_profile_ || conclusions.is_complete());
    check_faults(conclusions, !uses_profile_);
    check_goals(conclusions);
    return conclusions.is_complete();
  }

  void check_small_budget(std::size_t budget) {
    const Conclusions conclusions = film::story::Analyst(model_, budget, {}).conclude();
    check_faults(conclusions, false);
    check_goals(conclusions);
  }

  void check_outlook() {
    for (std::size_t index = 0; index < truth_.states.size(); index += 1 + truth_.states.size() / 8) {
      const StoryTruth::State& state = truth_.states[index];
      EXPECT_EQ(film::story::is_too_late(binaries_.film(), state.viewer), state.cannot_end) << index;
    }
  }

  void check_survey() {
    constexpr std::size_t most_states_for_points = 300;
    const film::Survey survey = film::survey_story(model_, {});
    EXPECT_TRUE(survey.is_exact);
    for (const film::EndingSurvey& ending : survey.endings) {
      const Goal goal{model_.components[ending.film].data.ending ? Goal::Type::shown : Goal::Type::shown_last,
                      ending.film};
      ASSERT_EQ(ending.is_reachable, truth_.least_choices.contains(goal));
      if (!*ending.is_reachable) continue;
      EXPECT_EQ(ending.playthrough->choices.size(), truth_.least_choices.at(goal));
      std::set<std::uint16_t> ratings;
      for (const std::size_t state : truth_.states_after.at(goal)) ratings.insert(truth_.states[state].viewer.rating);
      EXPECT_THAT(ending.ratings, ::testing::ElementsAreArray(ratings));
      if (truth_.states.size() > most_states_for_points) continue;
      EXPECT_EQ(std::optional<int>(ending.points->least), furthest_points_after(goal, -1));
      EXPECT_EQ(std::optional<int>(ending.points->most), furthest_points_after(goal, 1));
    }
  }

 private:
  std::optional<int> furthest_points_after(const Goal& goal, int sign) const {
    const std::vector<std::optional<int>> points = truth_.furthest_points(sign);
    const std::vector<std::size_t>& after = truth_.states_after.at(goal);
    int furthest = INT32_MIN;
    for (std::size_t index = 0; index < points.size(); ++index) {
      for (const StoryTruth::Edge& edge : truth_.states[index].edges) {
        if (edge.step.record != goal.record || !edge.step.shows_film || std::ranges::count(after, edge.to) == 0)
          continue;
        if (!points[index]) return std::nullopt;
        furthest = std::max(furthest, sign * (*points[index] + edge.points));
      }
    }
    return sign * furthest;
  }

  static bool has(const StoryTruth::State& state, FaultType type) {
    return type == FaultType::censor_hole        ? state.is_hole
           : type == FaultType::controller_cycle ? state.hangs
                                                 : state.is_doomed;
  }

  const StoryTruth::State& state_after(const film::story::Playthrough& playthrough) const {
    runtime::film::Viewer viewer;
    std::size_t choices = 0;
    film::replay(binaries_.film(), playthrough,
                 [&](const runtime::film::Step& step, const runtime::film::Player& player) {
                   choices += binaries_.film().playlist.records[step.record].takes_choice() ? 1 : 0;
                   viewer = player.viewer();
                 });
    EXPECT_EQ(choices, playthrough.choices.size());
    return truth_.state_of(viewer);
  }

  /// Every fault must be real. An analysis that is not exact may miss one, or take one kind for another, but never
  /// passes a faulty film in silence.
  void check_faults(const Conclusions& conclusions, bool is_exact) {
    bool is_faulty = false;
    for (const FaultType type : {FaultType::censor_hole, FaultType::controller_cycle, FaultType::no_way_out}) {
      std::optional<int> least, truly_least;
      std::set<std::size_t> places, true_places;
      for (const StoryTruth::State& state : truth_.states) {
        if (!has(state, type)) continue;
        truly_least = std::min(truly_least.value_or(INT32_MAX), state.choices);
        true_places.insert(state.viewer.at);
      }
      is_faulty = is_faulty || truly_least;
      for (const film::story::ProvenFault& fault : conclusions.faults) {
        if (fault.type != type) continue;
        places.insert(fault.records.begin(), fault.records.end());
        if (!fault.playthrough) continue;
        const StoryTruth::State& state = state_after(*fault.playthrough);
        EXPECT_TRUE(is_exact ? has(state, type) : state.cannot_end);
        least = std::min(least.value_or(INT32_MAX), static_cast<int>(fault.playthrough->choices.size()));
      }
      if (!is_exact) continue;
      EXPECT_EQ(least, truly_least) << static_cast<int>(type);
      EXPECT_THAT(places, ::testing::IsSubsetOf(true_places));
      EXPECT_TRUE(type != FaultType::censor_hole || places == true_places);
    }
    EXPECT_TRUE(is_faulty ? !conclusions.faults.empty() || !conclusions.unproven.empty() : conclusions.faults.empty());
  }

  void check_goals(const Conclusions& conclusions) {
    using enum Goal::Type;
    for (const Goal& goal : conclusions.impossible) EXPECT_FALSE(truth_.least_choices.contains(goal)) << goal.record;
    // Gives whether the goal is possible, so that those which follow from it need be asked only then.
    const auto check = [&](const Goal& goal) {
      const bool is_possible = truth_.least_choices.contains(goal);
      EXPECT_TRUE(is_possible || conclusions.impossible.contains(goal) || conclusions.open.contains(goal))
          << "goal " << static_cast<int>(goal.type) << " at " << goal.record;
      return is_possible;
    };
    for (std::size_t id = 0; id < model_.components.size(); ++id) {
      const film::Component& component = model_.components[id];
      if (!check({reached, id}) || !film::info(component.kind).is_film() || !check({shown, id})) continue;
      for (std::size_t track = 0; track < component.data.tracks.size(); ++track) check({track_played, id, track});
    }
  }

  bool uses_profile_;
  RandomStory story_;
  Scratch folder_;
  Project project_;
  AnalysedUnit unit_;
  const film::Film& model_;
  film::Binaries binaries_;
  StoryTruth truth_;
};

TEST(Story, AgreesWithBruteForceOnRandomFilms) {
  const char* wanted = std::getenv("GFC_RANDOM_FILMS");
  const unsigned films = wanted == nullptr ? 2'000 : std::stoi(wanted);
  std::map<std::string_view, int> seen;
  unsigned settled_by_estimate = 0;
  for (unsigned seed = 0; seed < films && !HasFailure(); ++seed) {
    Trial trial(seed);
    SCOPED_TRACE(formatted("seed {}:\n{}", seed, trial.text()));
    for (const Diagnostic& diagnostic : trial.diagnostics()) ++seen[diagnostic.code->name()];
    trial.check_exact_analysis();
    settled_by_estimate += trial.check_estimate() ? 1 : 0;
    trial.check_small_budget(std::size_t{10} << seed % 8);
    trial.check_outlook();
    trial.check_survey();
  }
  for (const char* code : {"film/unreachable", "film/no-way-out", "film/controller-cycle", "film/censor-hole",
                           "film/unused-track", "film/skipped-ending", "film/always-skipped"})
    EXPECT_GT(seen[code], 5) << code;
  EXPECT_EQ(seen["film/analysis-incomplete"], 0);
  EXPECT_GT(settled_by_estimate, films * 3 / 4);
}

std::vector<std::string> findings_in(const std::string& text, const std::string& settings = "") {
  const Scratch folder;
  folder.write("gfc.toml", settings);
  Project project;
  return summaries(project.analyse(folder.write("f.mlf", text)).diagnostics);
}

TEST(Story, ProvesLargeFilmsWithFortyRelays) {
  for (const auto& [plot, name] : plots) {
    const std::string text = large_film(plot);
    EXPECT_EQ(std::ranges::count_if(lines_of(text), [](auto& line) { return line.starts_with("TYPE"); }), 2'000);
    EXPECT_THAT(findings_in(text), IsEmpty()) << name;
  }
}

TEST(Story, FindsTheOneWayInFortyRelaysThatLeadsToAPit) {
  const std::string film =
      replaced(large_film(Plot::rooms_that_close), "open39_14\nTYPE SHOT\nLINK END", "open39_14\nTYPE SHOT\nLINK pit") +
      record("pit", "SHOT", {"pit"});
  EXPECT_THAT(findings_in(film), ElementsAre(HasSubstr("film/no-way-out: a viewer can be stuck going round `PIT`")));

  std::string every_key;
  for (int key = 0; key < 40; ++key) every_key += key == 0 ? "a,a" : ",a,a";
  const std::string road = replaced(replaced(large_film(Plot::locks), "LINK fork0", "LINK END"),
                                    "open39_14\nTYPE SHOT\nLINK END", "open39_14\nTYPE SHOT\nLINK open39");
  EXPECT_THAT(findings_in(road), ElementsAre(HasSubstr("`--choices " + every_key + " --rating 4`")));
}

TEST(Story, AHardFaultLeavesBudgetForAnEasyOnesPlaythrough) {
  std::string film =
      record("first", "LOOP", {"fork0", "easy", "fork0"}) + replaced(large_film(Plot::rooms), "LINK END", "LINK ask0");
  for (int trap = 0; trap < 12; ++trap) {
    const std::string pit = formatted("pit{}", trap);
    film += record(formatted("ask{}", trap), "LOOP", {pit, trap == 11 ? "END" : formatted("ask{}", trap + 1), "END"}) +
            record(pit, "SHOT", {pit});
  }
  const std::vector<std::string> found = findings_in(film + record("easy", "SHOT", {"easy"}));
  EXPECT_THAT(found, ::testing::AllOf(::testing::SizeIs(13), ::testing::Each(HasSubstr("`--choices "))));
  EXPECT_THAT(found.back(), ::testing::EndsWith("`--choices b --rating 4`"));
}

TEST(Story, ClaimsNothingFalseOnAnyBudget) {
  std::string text =
      replaced(large_film(Plot::rooms), "shut7_14\nTYPE SHOT\nLINK fork0", "shut7_14\nTYPE SHOT\nLINK shut7");
  bool was_incomplete = false;
  for (int budget = 1; budget < 5'000; budget *= 3) {
    const std::vector<std::string> found = findings_in(text, formatted("[film]\nanalysis_budget = {}", budget));
    const auto admits = HasSubstr("has not proved that an end can always be reached");
    EXPECT_THAT(found, ::testing::Contains(::testing::AnyOf(HasSubstr("round `SHUT7`"), admits))) << budget;
    EXPECT_THAT(found, ::testing::Each(::testing::AnyOf(HasSubstr("round `SHUT7`"), HasSubstr("incomplete"))));
    was_incomplete = was_incomplete || ::testing::Value(found, ::testing::Contains(admits));
  }
  EXPECT_TRUE(was_incomplete);
}

/// A hub at which each of two scores can be raised for ever, so that its states are far too many, and then a switch.
std::string endless_scores(const std::string& profiles, const std::vector<std::string>& links) {
  return record("hub", "LOOP", {"hub", "hub", "mood"}, "TRACK 0 1 \"\" \"\" a+1\nTRACK 0 1 \"\" \"\" b+1") +
         record("mood", "SWITCH", links, profiles) + record("one", "SHOT", {"END"}) + record("two", "SHOT", {"END"});
}

TEST(Story, SettlesWhatItCanOfEndlessScores) {
  const std::string small_budget = "[film]\nanalysis_budget = 300";
  EXPECT_THAT(findings_in(endless_scores("DATA a+0\nDATA a+300 b+200", {"one", "two"}), small_budget), IsEmpty());
  EXPECT_THAT(findings_in(endless_scores("DATA a+5\nDATA c+9", {"one", "two"}), small_budget),
              ElementsAre(HasSubstr("film/unreachable: no playthrough reaches the shot `TWO`")));
  EXPECT_THAT(findings_in(endless_scores("DATA a+5\nDATA b+5\nDATA a+9 b+9", {"one", "two", "hub"}), small_budget),
              ElementsAre(HasSubstr("has not proved that an end can always be reached")));
  EXPECT_THAT(findings_in(endless_scores("DATA a+5\nDATA b+5\nDATA a+9 b+9", {"one", "two", "mood"}), small_budget),
              ::testing::Contains(HasSubstr("film/controller-cycle: the player can go round `MOOD`")));
}

TEST(Story, ProvesLargeFilmsWhoseEndingsGoByPersonality) {
  for (const auto& [plot, name] : plots)
    EXPECT_THAT(findings_in(with_personality(large_film(plot))), IsEmpty()) << name;
}

TEST(Story, IsExactForAFilmOfFortyComponents) {
  const Scratch folder;
  folder.write("f.mlf", chapters());
  const Finished told = folder.gfc({"story", "f.mlf", "--format", "json"});
  EXPECT_EQ(told.err, "");
  EXPECT_EQ(Json::parse(told.out)["exact"], true);
}

TEST(StoryCommand, TellsOfEachEndingAndOfWhatTheExpectationsNeverPlay) {
  const Scratch folder;
  folder.write("f.mlf", "# gfc: test --choices a => points == 3\n" +
                            record("ask", "LOOP", {"home", "adult", "ask"},
                                   "TRACK 0 1 \"\" \"\" points+3\nTRACK 0 1 \"\" \"\" points-1") +
                            record("adult", "CENSOR", {"<nc>", "<nc>", "dice", "dice"}) +
                            record("dice", "HYPER", {"dice", "broke"}, "TRACK 0 1 \"\" \"\" points+2") +
                            record("home", "SHOT", {"END"}, "ENDING \"Home <early>\"") +
                            record("broke", "SHOT", {"END"}, "ENDING") +
                            record("rich", "SHOT", {"END"}, "ENDING \"Rich\""));
  const Finished told = folder.gfc({"story", "f.mlf", "--format", "json"});
  EXPECT_EQ(told.status, 0);
  EXPECT_EQ(Json::parse(told.out), Json::parse(R"({"version": 1, "exact": true, "endings": [
    {"tag": "HOME", "name": "Home <early>", "reachable": true, "choices": ["a"], "rating": 4, "ratings": [1, 2, 3, 4],
     "points": {"least": 3, "most": 3, "unlimited": false}},
    {"tag": "BROKE", "name": "BROKE", "reachable": true, "choices": ["b", "miss"], "rating": 4, "ratings": [3, 4],
     "points": {"least": 1, "most": null, "unlimited": true}},
    {"tag": "RICH", "name": "Rich", "reachable": false, "choices": null, "rating": null, "ratings": [], "points": null}],
    "points": {"least": 1, "most": null, "unlimited": true},
    "untested": {"films": ["DICE", "BROKE", "RICH"], "tracks": [{"tag": "ASK", "track": 1}]}})"));
  folder.write("a.sif", "");
  EXPECT_EQ(folder.gfc({"story", "a.sif"}).status, 2);
}

TEST(StoryCommand, AFilmThatIsSeenButNeverLastIsNoEnding) {
  const Scratch folder;
  folder.write("f.mlf", record("first", "SHOT", {"twice"}) + record("twice", "COUNT", {"second", "END"}) +
                            record("second", "SHOT", {"twice"}));
  const Json endings = Json::parse(folder.gfc({"story", "f.mlf", "--format", "json"}).out)["endings"];
  ASSERT_EQ(endings.size(), 1);
  EXPECT_EQ(endings[0]["tag"], "SECOND");
}

TEST(StoryCommand, FindsTheWayToEachEndingOfAFilmThatIsTooLargeToSearch) {
  const Scratch folder;
  folder.write("f.mlf", with_personality(large_film(Plot::locks)));
  const Json told = Json::parse(folder.gfc({"story", "f.mlf", "--format", "json"}).out);
  EXPECT_EQ(told["exact"], false);
  ASSERT_EQ(told["endings"].size(), 3);
  for (const Json& ending : told["endings"]) {
    ASSERT_EQ(ending["reachable"], true) << ending["tag"];
    const std::string choices = joined(ending["choices"].get<std::vector<std::string>>(), ",");
    const Json run = Json::parse(folder.gfc({"run", "f.mlf", "--format", "json", "--choices", choices}).out);
    EXPECT_EQ(run["films"].back()["tag"], ending["tag"]);
  }
}

}  // namespace
}  // namespace gfc::test
