#include "dap/inspector.h"

#include "dap/thread_numbers.h"

namespace gfc::dap {
namespace {

/// The size of a page of frames or variables, for which 0 means all.
std::uint32_t page_size(const Fields& arguments, std::string_view key) {
  const std::uint32_t size = arguments.number(key).value_or(0);
  return size == 0 ? INT32_MAX : size;
}

}  // namespace

void Inspector::forget() {
  frames_.forget();
  containers_.forget();
}

Json Inspector::threads() const {
  Json threads = Json::array();
  for (const debugger::Thread& thread : debugger_.threads()) {
    threads.push_back({{"id", number_of_thread(thread.id)},
                       {"name", thread.state.empty() ? thread.name : formatted("{} ({})", thread.name, thread.state)}});
  }
  if (threads.empty()) threads.push_back({{"id", world_thread_number}, {"name", "world"}});
  return {{"threads", std::move(threads)}};
}

Json Inspector::stack_trace(const Fields& arguments) {
  const std::uint32_t number = arguments.required_number("threadId");
  const debugger::ThreadId thread = thread_numbered(number);
  const auto stack = number == world_thread_number ? std::vector<debugger::StackFrame>() : debugger_.stack(thread);
  const std::uint32_t first = arguments.number("startFrame").value_or(0), end = first + page_size(arguments, "levels");
  Json frames = Json::array();
  for (std::uint32_t index = first; index < end && index < stack.size(); ++index) {
    const debugger::StackFrame& frame = stack[index];
    Json& shown = frames.emplace_back(Json{{"id", frames_.add({thread, index})}, {"name", frame.name}});
    shown.update(frame.place.file != nullptr ? sources_.place_of(frame.place) : Json{{"line", 0}, {"column", 0}});
    if (frame.is_set_aside) shown["presentationHint"] = "subtle";
  }
  return {{"stackFrames", std::move(frames)}, {"totalFrames", stack.size()}};
}

Json Inspector::scopes(const Fields& arguments) {
  using debugger::Scope;
  const debugger::FrameId frame = frames_.in(arguments, "frameId");
  Json scopes = Json::array();
  for (const auto& [scope, name] :
       {std::pair(Scope::locals, "Locals"), {Scope::monster, "Monster"}, {Scope::world, "Arena"}}) {
    const debugger::VariableId id{frame, scope};
    if (debugger_.variables(id, 0, 1).empty()) continue;
    scopes.push_back({{"name", name}, {"variablesReference", containers_.add({id})}, {"expensive", false}});
    if (scope == Scope::locals) scopes.back()["presentationHint"] = "locals";
  }
  return {{"scopes", std::move(scopes)}};
}

Json Inspector::value_of(const debugger::Variable& variable, const char* key) {
  const bool has_parts = variable.part_count != 0;
  Json value{{key, variable.value},
             {"variablesReference", has_parts ? containers_.add({variable.id, variable.has_elements}) : 0}};
  if (has_parts) value[variable.has_elements ? "indexedVariables" : "namedVariables"] = variable.part_count;
  if (client_.shows_types) value["type"] = variable.type;
  return value;
}

Json Inspector::variables(const Fields& arguments) {
  const Container parent = containers_.in(arguments, "variablesReference");
  const std::uint32_t first = arguments.number("start").value_or(0), count = page_size(arguments, "count");
  Json variables = Json::array();
  if (arguments.text("filter") != (parent.has_elements ? "named" : "indexed")) {
    for (const debugger::Variable& variable : debugger_.variables(parent.id, first, count)) {
      Json& shown = variables.emplace_back(value_of(variable, "value"));
      shown["name"] = variable.name;
      if (!variable.expression.empty()) shown["evaluateName"] = variable.expression;
      if (!variable.can_be_set) shown["presentationHint"]["attributes"].push_back("readOnly");
    }
  }
  return {{"variables", std::move(variables)}};
}

Json Inspector::set_variable(const Fields& arguments) {
  const Container parent = containers_.in(arguments, "variablesReference");
  return value_of(debugger_.set_variable(parent.id, arguments.required_text("name"), arguments.required_text("value")),
                  "value");
}

std::optional<debugger::FrameId> Inspector::frame_in(const Fields& arguments) const {
  return arguments.has("frameId") ? std::optional(frames_.in(arguments, "frameId")) : std::nullopt;
}

Json Inspector::evaluate(const Fields& arguments) {
  return value_of(debugger_.evaluate(frame_in(arguments), arguments.required_text("expression")), "result");
}

Json Inspector::data_breakpoint_info(const Fields& arguments) {
  const std::string name = arguments.required_text("name");
  try {
    const debugger::Watchable watchable =
        arguments.number("variablesReference").value_or(0) != 0
            ? debugger_.watchable(containers_.in(arguments, "variablesReference").id, name)
            : debugger_.watchable(frame_in(arguments), name);
    return {{"dataId", watchable.trigger.variable},
            {"description", watchable.description},
            {"accessTypes", Json::array({"write"})},
            {"canPersist", true}};
  } catch (const debugger::Refusal& refusal) {
    // An editor asks this of every variable whose menu is opened, so the protocol does not count it as an error.
    return {{"dataId", nullptr}, {"description", refusal.what()}};
  }
}

}  // namespace gfc::dap
