// Story analysis, against a search of every state that is written from the manual's rules.

#include <algorithm>
#include <bit>
#include <deque>
#include <random>
#include <regex>

#include "languages/film/emit/binaries.h"
#include "languages/film/language.h"
#include "languages/film/story/playing.h"
#include "support/films.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

constexpr int the_end = -1;
constexpr int no_link = -2;

struct Part {
  std::string kind;
  std::vector<int> links;
  int count = 0;
  bool has_default = false;

  bool asks() const { return kind == "LOOP" || kind == "HYPER"; }
  bool is_film() const { return asks() || kind == "SHOT"; }
};

class RandomFilm {
 public:
  RandomFilm(unsigned seed, bool uses_profile) : random_(seed), parts(3 + below(10)) {
    const std::vector<std::pair<std::string, int>> kinds{
        {"SHOT", 1},  {"SHOT", 1},  {"LOOP", 3},  {"LOOP", 3},   {"HYPER", 2}, {"COUNT", 1}, {"COUNT", 2},
        {"COUNT", 5}, {"RELAY", 2}, {"RELAY", 2}, {"CENSOR", 4}, {"BURN", 2},  {"BURN", 4},  {"SWITCH", 3}};
    for (Part& part : parts) {
      const auto& [kind, links] = kinds[below(kinds.size() - (uses_profile ? 0 : 3))];
      part = {kind, std::vector<int>(links), 0, below(2) == 0};
      for (int& link : part.links) link = below(7) == 0 ? the_end : below(parts.size());
      for (int& link : part.links) link = kind == "CENSOR" && below(6) == 0 ? no_link : link;
    }
    parts.back() = {"COUNT", std::vector<int>(1 + below(2), below(parts.size()))};
    for (Part& part : parts) {
      while (parts[part.count].kind != "COUNT") part.count = below(parts.size());
    }
    for (std::size_t id = 0; id < parts.size(); ++id) text += text_of(id);
  }

 private:
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

  std::string text_of(std::size_t id) {
    const Part& part = parts[id];
    std::vector<std::string> links;
    std::string rest = part.kind == "RELAY" ? formatted("DATA P{}", part.count) : "";
    for (const int link : part.links) {
      links.push_back(link == the_end ? "END" : link == no_link ? "<nc>" : formatted("P{}", link));
      const bool is_default = part.kind == "BURN" && part.has_default && links.size() == part.links.size();
      if ((part.kind == "BURN" || part.kind == "SWITCH") && !is_default)
        rest += formatted("DATA {} 1 0 0 0\n", below(7) - 3);
      if (part.is_film() && links.size() < 3)
        rest += formatted("TRACK 0 1 \"\" \"\" {} 0 0 0 0 0\n", part.asks() ? below(5) - 2 : 0);
    }
    return record(formatted("P{}", id), part.kind, links, rest);
  }

  std::mt19937 random_;

 public:
  std::vector<Part> parts;
  std::string text;
};

struct State {
  int at;
  int rating;
  /// For each part, its visits or its burnt links.
  std::vector<int> memory;

  auto operator<=>(const State&) const = default;
};

class BruteForce {
 public:
  explicit BruteForce(const std::vector<Part>& parts) : parts_(parts) {
    std::deque<std::pair<State, int>> queue;
    for (int rating = 0; rating < 4; ++rating) queue.emplace_back(State{0, rating, std::vector<int>(parts.size())}, 0);
    while (!queue.empty()) {
      const auto [state, so_far] = queue.front();
      queue.pop_front();
      if (state.at == the_end || !choices.emplace(state, so_far).second) continue;
      for (const State& next : next_[state] = successors(state))
        parts[state.at].asks() ? queue.push_back({next, so_far + 1}) : queue.push_front({next, so_far});
    }
    for (const auto& [state, next] : next_) {
      if (!parts[state.at].is_film()) cycling.insert(state);
      doomed.insert(state);
    }
    const auto is_in = [](const std::set<State>& set) { return [&](const State& s) { return set.contains(s); }; };
    prune(cycling, [&](const State& state) { return std::ranges::none_of(next_[state], is_in(cycling)); });
    prune(doomed, [&](const State& state) {
      return is_hole(state) || cycling.contains(state) || !std::ranges::all_of(next_[state], is_in(doomed));
    });
  }

  bool is_hole(const State& state) const {
    return state.at != the_end && parts_[state.at].kind == "CENSOR" && parts_[state.at].links[state.rating] == no_link;
  }

  /// The fewest choices that lead to each reachable state.
  std::map<State, int> choices;
  std::set<State> cycling;
  std::set<State> doomed;

 private:
  static void prune(std::set<State>& set, const std::function<bool(const State&)>& goes) {
    while (std::erase_if(set, goes) != 0) {
    }
  }

  std::vector<State> successors(const State& state) const {
    const Part& part = parts_[state.at];
    const int links = static_cast<int>(part.links.size()), word = state.memory[state.at];
    const int unburnt = links - std::popcount(static_cast<unsigned>(word));
    std::vector<State> all;
    for (int link = 0; link < links; ++link) {
      State next{part.links[link], state.rating, state.memory};
      bool can_take = next.at != no_link;
      if (part.kind == "LOOP") can_take = link == 2 || !is_hole(next);
      if (part.kind == "CENSOR") can_take = can_take && link == state.rating;
      if (part.kind == "RELAY")
        can_take = (state.memory[part.count] >= std::ssize(parts_[part.count].links)) == (link == 1);
      if (part.kind == "COUNT") {
        can_take = link == std::min(word, links - 1);
        next.memory[state.at] = std::min(word + 1, links);
      }
      if (part.kind == "BURN") {
        can_take = (word >> link & 1) == 0 && (unburnt == 1 || !part.has_default || link != links - 1);
        if (unburnt > 1) next.memory[state.at] |= 1 << link;
      }
      if (can_take) all.push_back(next);
    }
    return all;
  }

  const std::vector<Part>& parts_;
  std::map<State, std::vector<State>> next_;
};

struct Replay {
  int choices = 0;
  film::Stop stop;
  State state;
};

/// Follows a diagnostic's advice on the real player. Nothing where it gives none.
std::optional<Replay> replay(const Diagnostic& diagnostic, const film::Film& model, std::size_t parts) {
  static const std::regex flags(R"(`--choices "?"?([a-z,]*) --rating (\d)`$)");
  std::smatch match;
  if (!std::regex_search(diagnostic.message, match, flags)) return std::nullopt;
  const film::Binaries binaries(model);
  runtime::film::Player player(binaries.film(), std::stoi(match[2]));
  const auto play = [&] { return film::play_until_choice(player, 100'000, [](const auto&) {}); };
  Replay result{.stop = play()};
  for (const std::string& name : lines_of(replaced(match[1], ",", "\n"))) {
    EXPECT_EQ(result.stop, film::Stop::choice);
    player.advance(film::choice_named(name).value());
    result.stop = play();
    ++result.choices;
  }
  // The start terminal comes before the parts.
  result.state = {static_cast<int>(player.viewer().at) - 1, player.viewer().rating - 1, std::vector<int>(parts)};
  for (std::size_t id = 0; id < parts; ++id) {
    if (const auto word = binaries.film().playlist.records[id + 1].word)
      result.state.memory[id] = player.viewer().memory[*word];
  }
  return result;
}

/// One of the three faults: the states that have it, and what gfc said.
struct Tally {
  std::function<bool(const State&)> has_fault;
  std::optional<film::Stop> stop;
  std::set<int> reported_at;
  std::optional<int> least_choices;
};

void compare_with_brute_force(unsigned seed, bool uses_profile, std::map<std::string, int>& seen) {
  const RandomFilm film(seed, uses_profile);
  SCOPED_TRACE(formatted("seed {}:\n{}", seed, film.text));
  const BruteForce truth(film.parts);
  const Scratch folder;
  Project project;
  const AnalysedUnit unit = project.analyse(folder.write("f.mlf", film.text));
  ASSERT_NE(unit.fit_to_show(), nullptr);

  std::map<std::string, Tally> faults{
      {"film/censor-hole", {[&](const State& s) { return truth.is_hole(s); }, film::Stop::censor_hole}},
      {"film/controller-cycle",
       {[&](const State& s) { return truth.cycling.contains(s); }, film::Stop::controller_cycle}},
      {"film/no-way-out", {[&](const State& s) { return truth.doomed.contains(s); }}}};
  std::set<int> reached;
  for (std::size_t id = 0; id < film.parts.size(); ++id) reached.insert(static_cast<int>(id));
  for (const Diagnostic& diagnostic : unit.diagnostics) {
    const std::string code(diagnostic.code->name());
    const int part = std::stoi(std::string(diagnostic.span.text().substr(1)));
    ++seen[code];
    if (code == "film/unreachable") {
      reached.erase(part);
      continue;
    }
    Tally& tally = faults.at(code);
    tally.reported_at.insert(part);
    const auto shown = replay(diagnostic, film::film_of(*unit.fit_to_show()), film.parts.size());
    if (!shown) {
      EXPECT_TRUE(uses_profile && diagnostic.message.ends_with("depends on the profile")) << diagnostic.message;
      continue;
    }
    EXPECT_TRUE(tally.has_fault(shown->state) && tally.stop.value_or(shown->stop) == shown->stop) << diagnostic.message;
    tally.least_choices = std::min(tally.least_choices.value_or(INT32_MAX), shown->choices);
  }

  std::set<int> truly_reached;
  for (const auto& [state, choices] : truth.choices) truly_reached.insert(state.at);
  EXPECT_EQ(reached, truly_reached);
  for (const auto& [code, tally] : faults) {
    std::set<int> places;
    std::optional<int> least_choices;
    for (const auto& [state, choices] : truth.choices) {
      if (!tally.has_fault(state)) continue;
      places.insert(state.at);
      least_choices = std::min(least_choices.value_or(INT32_MAX), choices);
    }
    EXPECT_EQ(tally.reported_at.empty(), places.empty()) << code;
    EXPECT_THAT(tally.reported_at, ::testing::IsSubsetOf(places)) << code;
    EXPECT_TRUE(code != "film/censor-hole" || tally.reported_at == places);
    EXPECT_TRUE(uses_profile || tally.least_choices == least_choices) << code;
  }
}

TEST(Story, AgreesWithBruteForceOnRandomFilms) {
  const char* wanted = std::getenv("GFC_RANDOM_FILMS");
  const unsigned films = wanted == nullptr ? 1'000 : std::stoi(wanted);
  std::map<std::string, int> seen;
  for (unsigned seed = 0; seed < films && !HasFailure(); ++seed) compare_with_brute_force(seed, seed % 2 == 0, seen);
  for (const char* code : {"film/unreachable", "film/no-way-out", "film/controller-cycle", "film/censor-hole"})
    EXPECT_GT(seen[code], 50) << code;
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

}  // namespace
}  // namespace gfc::test
