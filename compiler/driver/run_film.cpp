#include <algorithm>

#include "base/failure.h"
#include "driver/json_output.h"
#include "driver/runners.h"
#include "film/narration.h"

namespace gfc::driver {
namespace {

using film::Choice;
using film::Stop;
using runtime::film::Step;

/// Between two choices. Far more than a film can hold without coming round many times.
constexpr std::size_t most_steps = 1'000'000;

std::vector<Choice> parse_choices(std::string_view list) {
  std::vector<Choice> choices;
  while (!trimmed(list).empty()) {
    const std::string_view word = list.substr(0, list.find(','));
    const auto choice = film::choice_named(trimmed(word));
    if (!choice)
      throw Failure(
          formatted("--choices takes a, b, default, hit and miss, with commas between, not `{}`", excerpt(word)));
    choices.push_back(*choice);
    list.remove_prefix(std::min(word.size() + 1, list.size()));
  }
  return choices;
}

class Screening {
 public:
  Screening(const film::Film& names, const runtime::film::Film& film, const RunOptions& options)
      : options_(options),
        narrator_(names, film),
        player_(film, static_cast<int>(options.rating)),
        choices_(parse_choices(options.choices.value_or(""))) {}

  Status play() {
    const auto show_step = [this](const Step& step) { show(step); };
    Stop stop = Stop::choice;
    while ((stop = film::play_until_choice(player_, most_steps, show_step)) == Stop::choice) {
      const std::optional<Choice> choice = options_.choices ? next_choice() : ask();
      if (!choice) break;
      show(*player_.advance(*choice));
    }
    const std::string fault = narrator_.fault(stop, player_.viewer());
    options_.as_json() ? print_json(stop, fault) : print_summary(stop);
    if (!fault.empty()) print_error("gfc: error: " + fault + '\n');
    if (used_ < choices_.size()) {
      print_error(formatted("gfc: note: {} left over, from number {} on\n", counted(choices_.size() - used_, "choice"),
                            used_ + 1));
    }
    return fault.empty() ? Status::done : Status::errors;
  }

 private:
  bool fits(std::optional<Choice> choice) const {
    return std::ranges::count(choices_at(player_.record()), choice) != 0;
  }

  std::string what_fits() const {
    std::vector<std::string> names;
    for (const Choice choice : choices_at(player_.record())) names.emplace_back(film::name_of(choice));
    return formatted("{} takes {}", narrator_.described(player_.viewer().at), listed(names, "or"));
  }

  std::optional<Choice> next_choice() {
    if (used_ == choices_.size()) return std::nullopt;
    const Choice choice = choices_[used_++];
    if (!fits(choice)) throw Failure(formatted("choice {} is `{}`, but {}", used_, film::name_of(choice), what_fits()));
    return choice;
  }

  /// The questions go to standard error, which leaves standard output to the playthrough.
  std::optional<Choice> ask() const {
    while (true) {
      print_error(narrator_.question(player_));
      const std::optional<std::string> line = read_line();
      if (!line || !is_input_echoed()) print_error(printable(line.value_or("")) + '\n');
      const std::string answer = lower_case(trimmed(line.value_or("quit")));
      if (answer == "q" || answer == "quit") return std::nullopt;
      // An empty line lets the moment pass, and a first letter will do.
      if (answer.empty()) return choices_at(player_.record()).back();
      for (const Choice choice : choices_at(player_.record())) {
        if (film::name_of(choice).starts_with(answer)) return choice;
      }
      print_error(what_fits() + "; q quits\n");
    }
  }

  void show(const Step& step) {
    if (!options_.as_json()) return print(narrator_.lines(step, player_.viewer()));
    const film::Component& passed = narrator_.component(step.record);
    if (narrator_.record(step.record).is_film()) {
      films_.add(
          {{"tag", passed.tag}, {"track", step.track ? Json(*step.track) : Json()}, {"skipped", !step.shows_film}});
    } else if (passed.kind != film::Kind::terminal) {
      controllers_.add({{"tag", passed.tag},
                        {"type", film::info(passed.kind).type},
                        {"films_before", films_.size()},
                        {"link", step.link},
                        {"to", narrator_.target_of(step)},
                        {"why", narrator_.reason(step, player_.viewer())}});
    }
  }

  void print_summary(Stop stop) const {
    const runtime::film::Viewer& viewer = player_.viewer();
    const std::string where = stop == Stop::end ? "the end" : "stopped at " + narrator_.described(viewer.at);
    print(formatted("{}; profile {}; points {}\n", where, film::scores_text(viewer.profile), viewer.points));
  }

  void print_json(Stop stop, const std::string& fault) const {
    const runtime::film::Viewer& viewer = player_.viewer();
    const Json rest{{"profile", viewer.profile},
                    {"points", viewer.points},
                    {"ended", stop == Stop::end},
                    {"at", narrator_.component(viewer.at).tag},
                    {"fault", fault.empty() ? Json() : Json(fault)}};
    films_.finish();
    controllers_.finish();
    print(formatted("{{\"films\": {},\n \"controllers\": {},\n {}\n", films_text_, controllers_text_,
                    json_line(rest).substr(1)));
  }

  const RunOptions& options_;
  film::Narrator narrator_;
  runtime::film::Player player_;
  std::vector<Choice> choices_;
  std::size_t used_ = 0;
  /// Kept until the end, so that a choice that does not fit leaves no half of a document.
  std::string films_text_, controllers_text_;
  JsonArrayPrinter films_{[this](std::string_view text) { films_text_ += text; }};
  JsonArrayPrinter controllers_{[this](std::string_view text) { controllers_text_ += text; }};
};

}  // namespace

Status run_film(const film::Film& names, const runtime::film::Film& film, const RunOptions& options) {
  return Screening(names, film, options).play();
}

}  // namespace gfc::driver
