#include "dap/debuggee.h"

#include <algorithm>

#include "dap/client.h"
#include "engine/replay/recordings.h"
#include "engine/run_options.h"
#include "languages/sba/language.h"
#include "languages/sbl/language.h"
#include "project/languages.h"

namespace gfc::dap {
namespace {

class Launcher {
 public:
  Launcher(const Fields& launch, Debuggee& debuggee) : launch_(launch), debuggee_(debuggee) {}

  void load() {
    debuggee_.workspace = path_at("cwd").value_or(Path());
    const std::optional<Path> program = path_at("program");
    if (!program) throw Failure("`program` must name an .sbl, an .sba or a .nird file");
    if (sbl::is_recording(*program)) return load_recording(*program);
    if (sba::is_script(*program)) return load_scripts(*program);
    if (language_of(*program) != &sbl::language())
      throw Failure(formatted("`{}` is not an .sbl, an .sba or a .nird file", printable(display_path(*program))));
    launch_.has("test") || launch_.has("line") ? load_test(*program) : load_run(*program);
  }

 private:
  std::optional<Path> path_at(std::string_view key) const {
    if (!launch_.has(key)) return std::nullopt;
    std::optional<Path> path = file_named(launch_.text(key), debuggee_.workspace);
    if (!path) throw Failure(formatted("`{}` must be a path, and is `{}`", key, excerpt(launch_.text(key))));
    return path;
  }

  std::optional<std::string> text_at(std::string_view key) const {
    return launch_.has(key) ? std::optional(launch_.text(key)) : std::nullopt;
  }

  /// The member that has the name and the range of an option of `gfc run`.
  std::optional<std::uint32_t> number_for(const Option& option) const {
    return launch_.number(option.name.substr(2), option.range);
  }
  std::uint32_t seed() const { return number_for(engine::seed_option).value_or(0); }

  /// To ignore a setting would show another run than the one that the user has in mind.
  void allow_only(std::initializer_list<std::string_view> allowed, std::string_view program) const {
    for (const char* key : {"test", "line", "monster", "map", "count", "params", "seed", "ticks", "patient"}) {
      if (launch_.has(key) && std::ranges::count(allowed, key) == 0)
        throw Failure(formatted("`{}` is not for {}", key, program));
    }
  }

  /// Null if the source has errors.
  const Analysis* analyse(const Path& source) {
    const AnalysedUnit& unit = debuggee_.units.emplace_back(debuggee_.project.analyse_least(source));
    std::ranges::copy_if(unit.diagnostics, std::back_inserter(debuggee_.errors),
                         [](const Diagnostic& each) { return each.severity == Severity::error; });
    return unit.analysis.get();
  }

  void start(engine::Scenario scenario) {
    debuggee_.scenario = std::move(scenario);
    if (!debuggee_.is_recording())
      debuggee_.errors = debuggee_.scenario->start({engine::Engine::interpreter})->undefined_externs();
    if (debuggee_.errors.empty()) debuggee_.debugger.emplace(*debuggee_.scenario);
  }

  void load_recording(const Path& path) {
    allow_only({}, "a recording");
    start(engine::open_recording(path, debuggee_.project.files()));
  }

  const sba::Script* script_at(const Path& path) {
    const Analysis* analysis = analyse(path);
    return analysis != nullptr ? sba::script_in(*analysis, debuggee_.project.files().source(path)) : nullptr;
  }

  void load_scripts(const Path& path) {
    allow_only({"seed", "patient"}, "a script");
    const std::optional<Path> second = path_at("patient");
    if (second && !sba::is_script(*second)) throw Failure("`patient` must name an .sba file");
    const sba::Script* actor = script_at(path);
    const sba::Script* patient = second ? script_at(*second) : nullptr;
    if (debuggee_.errors.empty()) debuggee_.debugger.emplace(*actor, patient, seed());
  }

  const sbl::Test& chosen_among(const std::vector<sbl::Test>& tests) const {
    const std::optional<std::string> name = text_at("test");
    const std::optional<std::uint32_t> line = launch_.number("line");
    const sbl::Test* chosen = nullptr;
    std::vector<std::string> names;
    for (const sbl::Test& test : tests) {
      const bool is_at_line = test.span.start().line == line;
      // Beside a name, the line only tells namesakes apart, so an edit above the test does not lose it.
      if (name ? test.name == *name && (chosen == nullptr || is_at_line) : is_at_line) chosen = &test;
      names.push_back(quote(excerpt(test.name)));
    }
    if (chosen != nullptr) return *chosen;
    constexpr std::size_t most_listed = 10;
    throw Failure(formatted("there is no test {}; this file has {}",
                            name ? quote(excerpt(*name)) : formatted("that starts on line {}", *line),
                            names.empty() ? "none" : listed_at_most(names, most_listed)));
  }

  void load_test(const Path& path) {
    allow_only({"test", "line", "seed"}, "a test");
    const Analysis* analysis = analyse(path);
    if (analysis == nullptr) return;
    const sbl::Compiled& compiled = sbl::compiled_of(*analysis);
    start(engine::Scenario::of_test(compiled, chosen_among(compiled.tests), seed()));
  }

  void load_run(const Path& path) {
    allow_only({"monster", "map", "count", "params", "seed", "ticks"}, "a run of monsters");
    const Analysis* analysis = analyse(path);
    if (analysis == nullptr) return;
    const sbl::Compiled& compiled = sbl::compiled_of(*analysis);
    const engine::CastRequest request{text_at("monster"), number_for(engine::count_option), path_at("map"),
                                      text_at("params")};
    Diagnostics diagnostics;
    engine::Cast cast = engine::choose_cast(compiled, request, debuggee_.project.files(), diagnostics);
    debuggee_.errors = diagnostics.take();
    const std::uint32_t ticks = number_for(engine::ticks_option).value_or(engine::default_ticks);
    if (debuggee_.errors.empty()) start(engine::Scenario::of_cast(compiled, std::move(cast), seed(), ticks));
  }

  const Fields& launch_;
  Debuggee& debuggee_;
};

}  // namespace

Debuggee::Debuggee(const Fields& launch) { Launcher(launch, *this).load(); }

}  // namespace gfc::dap
