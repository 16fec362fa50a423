#include "testing/expectations.h"

#include <algorithm>

#include "core/allowed_paths.h"
#include "engine/native_code.h"
#include "options/parser.h"
#include "registry/requests.h"
#include "support/limits.h"
#include "testing/assertions.h"

namespace gfc::testing {
namespace {

/// Keeps a run's JSON whole.
class JsonCollector final : public engine::RunOutput {
 public:
  Json take() { return std::move(json_); }

  void add_text(std::string_view /*text*/) override { throw std::logic_error("a bug in gfc: a runner gave no JSON"); }
  void add_document(const Json& document) override {
    weigh(document);
    json_ = document;
  }
  void add_members(const Json& object, Spacing /*spacing*/) override {
    weigh(object);
    json_.update(object);
  }
  void add_list(std::string_view key) override { list_ = &(json_[std::string(key)] = Json::array()); }
  void add_element(const Json& element) override {
    weigh(element);
    list_->push_back(element);
  }

 private:
  static constexpr std::size_t most_bytes = 32 * limits::mebibyte;

  void weigh(const Json& part) {
    bytes_ += json_line(part).size();
    if (bytes_ > most_bytes)
      throw Failure(formatted("it prints more than the limit of {} MiB", most_bytes / limits::mebibyte));
  }

  Json json_ = Json::object();
  Json* list_ = nullptr;
  std::size_t bytes_ = 0;
};

/// Reads the options that the command takes. `format` is the one that must say `json`, if it is given.
Arguments arguments_for(const std::string& command, std::vector<Option> options, const Option& format,
                        const std::vector<std::string>& words) {
  options.push_back(format);
  Arguments arguments = parse_options(command, std::move(options), words);
  if (const std::string form = arguments.text_or(format, "json"); form != "json")
    throw Failure(formatted("an expectation looks at JSON, not at {}", form));
  return arguments;
}

Json dump_as_json(const SourceFile& file, const std::vector<std::string>& words, const Analysis& analysis) {
  std::vector<Option> options = registry::dump_options();
  options.push_back(engine::target_option);
  const Arguments arguments = arguments_for("dump", std::move(options), registry::dump_form_option(), words);
  registry::vet_dump(file.path(), arguments);
  if (arguments.has(engine::target_option))
    throw Failure(formatted("--target is not for {}", with_article(registry::entry_for(file.path())->noun)));
  JsonCollector collector;
  collector.add_document(Json::parse(analysis.dump({&file, "json", arguments})));
  return collector.take();
}

/// Only a gfc.toml says where a project of several folders ends.
void require_within_project(const Option& option, const Path& companion, const Path& file, Project& project) {
  const Settings& settings = project.configuration_in(file.parent_path()).settings;
  if (settings.root.empty()) return;
  AllowedPaths allowed(file.parent_path(), settings, project.files());
  allowed.add_origin_of(file);
  if (!allowed.hold(companion)) throw Failure(formatted("{} {}", option.name, allowed.objection(assets_setting.name)));
}

/// Why a playthrough that gave its JSON is still no pass. Empty if it was sound. A test may ask about the fault itself.
std::string flaw_in_run(const Expectation& expectation, const engine::RunResult& result) {
  if (!result.fault.empty() && expectation.path_span.text() != "fault")
    return "the playthrough ends in a fault: " + result.fault;
  return result.unused_input.empty() ? "" : "the playthrough ends with " + result.unused_input;
}

}  // namespace

std::string name_of_expectation(const Directive& test) {
  const std::string_view text = test.rest.text();
  const std::string_view name =
      trimmed(text.substr(text.starts_with(expectation_arrow) ? expectation_arrow.size() : 0));
  return std::string(name.empty() ? test.span.text() : name);
}

ExpectationRunner::Outcome ExpectationRunner::run_file(const SourceFile& file, const std::vector<std::string>& words,
                                                       const AnalysedUnit& unit) const try {
  const Path& path = file.path();
  const registry::Runner& runner = registry::entry_for(path)->runner;
  if (runner.run == nullptr) return {dump_as_json(file, words, *unit.analysis)};

  Arguments arguments = arguments_for("run", registry::run_options(), registry::run_format_option(), words);
  registry::vet_run(path, arguments);
  arguments.fall_back_on(defaults_);
  engine::RunRequest request{path, unit.fit_to_show(), {}, project_.files(), arguments, "json", coverage_};
  std::vector<AnalysedUnit> others;
  for (const Option& option : registry::companion_options(arguments)) {
    const Path companion = absolute_path(path.parent_path() / arguments.text_or(option, ""));
    require_within_project(option, companion, path, project_);
    arguments.set(option, {companion});
    const bool is_of_the_unit = std::ranges::count(unit.paths, companion) != 0;
    const AnalysedUnit& holder = is_of_the_unit ? unit : others.emplace_back(project_.analyse_least(companion));
    if (holder.analysis == nullptr) return {.result = {holder.diagnostics}};
    request.companions.push_back(holder.analysis.get());
  }
  JsonCollector collector;
  engine::RunResult result = runner.run(request, collector);
  sort_diagnostics(result.errors);
  return {collector.take(), std::move(result)};
} catch (const Failure& failure) {
  return {.refusal = printable(failure.what())};
}

void ExpectationRunner::run_unless_done(const Expectation& expectation, const AnalysedUnit& unit) {
  if (auto request = std::pair(expectation.claim.file, expectation.arguments); request != last_request_) {
    last_ = run_file(*request.first, request.second, unit);
    last_request_ = std::move(request);
  }
}

void ExpectationRunner::check(const Expectation& expectation, const AnalysedUnit& unit, Diagnostics& diagnostics) {
  run_unless_done(expectation, unit);
  const Span command = expectation.arguments.empty() ? expectation.claim : expectation.arguments_span;
  const auto error = std::ranges::find(last_.result.errors, Severity::error, &Diagnostic::severity);
  if (last_.refusal) {
    diagnostics.report(codes::malformed_expectation, command, "this cannot be run: {}", *last_.refusal);
  } else if (error != last_.result.errors.end()) {
    diagnostics.report(codes::failed_expectation, command, "`gfc run` stops with error[{}]: {}", error->code->name(),
                       printable(error->message));
  } else if (const std::string flaw = flaw_in_run(expectation, last_.result); !flaw.empty()) {
    diagnostics.report(codes::failed_expectation, command, "{}", flaw);
  } else {
    judge(expectation, last_.json, diagnostics);
  }
}

std::optional<Diagnostic> ExpectationRunner::run(const Directive& test, const AnalysedUnit& unit) {
  Diagnostics diagnostics;
  if (const auto expectation = read_expectation(test, diagnostics)) check(*expectation, unit, diagnostics);
  if (diagnostics.count() == 0) return std::nullopt;
  diagnostics.last().severity = Severity::error;
  return diagnostics.last();
}

Json ExpectationRunner::output_of(const Directive& test, const AnalysedUnit& unit) {
  Diagnostics reported_by_checking;
  const std::optional<Expectation> expectation = read_expectation(test, reported_by_checking);
  if (!expectation) return nullptr;
  run_unless_done(*expectation, unit);
  return last_.json;
}

}  // namespace gfc::testing
