#include "engine/run_options.h"

#include "ir/trace.h"
#include "support/os/paths.h"

namespace gfc::engine {

Option engine_option() {
  return {.name = "--engine",
          .help = "What runs the code (default: tiered, which starts on the interpreter and changes to the JIT)",
          .kind = Option::Kind::choice,
          .choices = {"tiered", "jit", "interpreter"}};
}

const Option seed_option{
    "--seed", "Seeds the random numbers (default: 0)", Option::Kind::integer, "N", {0, UINT32_MAX}};
const Option trace_option{"--trace", "Show each change of state, event and extern call"};
const Option profile_option{"--profile", "Rank the lines by their work, and by their calls of externs"};
const Option monster_option{"--monster", "Which monster (default: the file's last)", Option::Kind::text, "NAME"};
const Option count_option{"--count", "How many of it (default: 1)", Option::Kind::integer, "N", {0, 1'000'000}};
const Option params_option{"--params", "Its parameters, such as 'pace = 2, route = []'", Option::Kind::text, "LIST"};
const Option ticks_option{"--ticks", "For how long (default: 100)", Option::Kind::integer, "N", {0, INT32_MAX}};
const Option map_option{"--map", "The arena's map (default: an open room)", Option::Kind::file};
const Option patient_option{"--patient", "The script of the second character", Option::Kind::source};
const Option record_option{"--record", "Write a recording of it, a .nird, for the debugger", Option::Kind::file};

Engine engine_in(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text(engine_option());
  return name == "jit" ? Engine::jit : name == "interpreter" ? Engine::interpreter : Engine::tiered;
}

Session::Setup setup_in(const Arguments& arguments) {
  Session::Setup setup{engine_in(arguments)};
  if (arguments.has(trace_option)) setup.instrument = [](ir::Module module) { return ir::traced(std::move(module)); };
  return setup;
}

std::uint32_t seed_in(const Arguments& arguments) { return arguments.integer(seed_option).value_or(0); }

CastRequest cast_in(const Arguments& arguments) {
  return {arguments.text(monster_option), arguments.integer(count_option), path_in(arguments, map_option),
          arguments.text(params_option)};
}

std::optional<Path> path_in(const Arguments& arguments, const Option& option) {
  const std::optional<std::string> name = arguments.text(option);
  return name ? std::optional(absolute_path(*name)) : std::nullopt;
}

}  // namespace gfc::engine
