#include <algorithm>

#include "engine/runners/runners.h"
#include "languages/film/emit/read_back.h"
#include "languages/film/language.h"
#include "languages/film/story/narration.h"
#include "support/failure.h"

namespace gfc::engine {
namespace {

using film::Choice;
using film::Stop;
using runtime::film::Step;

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
  Screening(const film::Film& names, const runtime::film::Film& film, const RunRequest& request, RunOutput& output)
      : request_(request),
        output_(output),
        narrator_(names, film),
        player_(film,
                static_cast<int>(request.arguments.integer(rating_option).value_or(runtime::film_format::ratings))),
        choices_(parse_choices(request.arguments.text_or(choices_option, ""))) {}

  RunResult play() {
    const auto show_step = [this](const Step& step) { show(step); };
    Stop stop = Stop::choice;
    while ((stop = film::play_until_choice(player_, film::most_steps_between_choices, show_step)) == Stop::choice) {
      const std::optional<Choice> choice = request_.arguments.has(choices_option) ? next_choice() : ask();
      if (!choice) break;
      show(*player_.advance(*choice));
    }
    RunResult result{.fault = well_formed(narrator_.fault(stop, player_.viewer()))};
    request_.wants_json() ? add_json(stop, result.fault) : add_summary(stop);
    if (used_ < choices_.size()) {
      result.unused_input =
          formatted("{} left over, from number {} on", counted(choices_.size() - used_, "choice"), used_ + 1);
    }
    return result;
  }

 private:
  struct PassedController {
    Step step;
    std::size_t films_before;
    std::string reason;
  };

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

  std::optional<Choice> ask() const {
    for (std::string complaint;; complaint = what_fits() + "; q quits\n") {
      const std::optional<std::string> line = output_.ask(well_formed(complaint + narrator_.question(player_)));
      const std::string answer = lower_case(trimmed(line.value_or("quit")));
      if (answer == "q" || answer == "quit") return std::nullopt;
      // An empty line lets the moment pass, and a first letter will do.
      if (answer.empty()) return choices_at(player_.record()).back();
      for (const Choice choice : choices_at(player_.record())) {
        if (film::name_of(choice).starts_with(answer)) return choice;
      }
    }
  }

  void show(const Step& step) {
    if (!request_.wants_json()) return output_.add_text(well_formed(narrator_.lines(step, player_.viewer())));
    if (narrator_.record(step.record).is_film()) {
      films_.push_back(step);
    } else if (narrator_.component(step.record).kind != film::Kind::terminal) {
      controllers_.push_back({step, films_.size(), narrator_.reason(step, player_.viewer())});
    }
  }

  void add_summary(Stop stop) const {
    const runtime::film::Viewer& viewer = player_.viewer();
    const std::string where = stop == Stop::end ? "the end" : "stopped at " + narrator_.described(viewer.at);
    output_.add_text(formatted("{}; profile {}; points {}\n", well_formed(where),
                               film::scores_text(viewer.profile, narrator_.traits()), viewer.points));
  }

  void add_json(Stop stop, const std::string& fault) const {
    output_.add_list("films");
    for (const Step& step : films_) {
      output_.add_element({{"tag", narrator_.component(step.record).tag},
                           {"track", step.track ? Json(*step.track) : Json()},
                           {"skipped", !step.shows_film}});
    }
    output_.add_list("controllers");
    for (const auto& [step, films_before, reason] : controllers_) {
      const film::Component& passed = narrator_.component(step.record);
      output_.add_element({{"tag", passed.tag},
                           {"type", film::info(passed.kind).type},
                           {"films_before", films_before},
                           {"link", step.link},
                           {"to", narrator_.target_of(step)},
                           {"why", reason}});
    }
    const runtime::film::Viewer& viewer = player_.viewer();
    Json traits = Json::object();
    for (std::size_t score = 0; score < viewer.profile.size(); ++score) {
      if (const std::string& name = narrator_.traits()[score]; !name.empty()) traits[name] = viewer.profile[score];
    }
    if (!traits.empty()) output_.add_members({{"traits", std::move(traits)}}, RunOutput::Spacing::tight);
    output_.add_members({{"profile", viewer.profile},
                         {"points", viewer.points},
                         {"ended", stop == Stop::end},
                         {"at", narrator_.component(viewer.at).tag},
                         {"fault", fault.empty() ? Json() : Json(fault)}},
                        RunOutput::Spacing::tight);
  }

  const RunRequest& request_;
  RunOutput& output_;
  film::Narrator narrator_;
  runtime::film::Player player_;
  std::vector<Choice> choices_;
  std::size_t used_ = 0;
  /// Kept until the end, so that a choice that does not fit leaves no half of a document.
  std::vector<Step> films_;
  std::vector<PassedController> controllers_;
};

}  // namespace

const Option choices_option{.name = "--choices",
                            .help = "A, b or default for each loop, and hit or miss for each hyper",
                            .kind = Option::Kind::text,
                            .value_name = "A,B,…",
                            .count = {0, 1}};
const Option rating_option{
    "--rating", "The parental rating (default: 4)", Option::Kind::integer, "1..4", {1, runtime::film_format::ratings}};

RunResult run_film(const RunRequest& request, RunOutput& output) {
  if (request.analysis == nullptr) {
    const film::BuiltFilm built = film::read_back(request.file, request.files);
    return Screening(built.film, built.binaries->film(), request, output).play();
  }
  const film::Film& model = film::film_of(*request.analysis);
  return Screening(model, film::Binaries(model, &request.files).film(), request, output).play();
}

}  // namespace gfc::engine
