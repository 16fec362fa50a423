#include "languages/sba/emit/lower.h"

#include <stdexcept>

#include <gfc/timeline.h>

#include "ir/builder.h"
#include "languages/sbl/compile.h"
#include "languages/sbl/syntax/parse.h"
#include "support/text.h"

namespace gfc::sba {
namespace {

/// A long script is cut into actions of this many steps, since LLVM's time grows faster than a function's length.
constexpr std::size_t steps_per_action = 32;

/// The names of sounds and pictures, which the checker of scripts needs too.
std::vector<sbl::Predefined> asset_constants() {
  const auto list = [](std::span<const std::string_view> names, std::string_view prefix) {
    std::vector<std::string> texts;
    for (const std::string_view name : names) texts.push_back(formatted("{}{}", prefix, name));
    return texts;
  };
  std::vector<sbl::Predefined> constants{{"sounds_by_weight", list(sounds_by_weight(), "")},
                                         {"sound_by_silly", std::string(sound_by_silly)},
                                         {"emotions", list(emotions, "")},
                                         {"emblems", list(emotions, emblem_prefix)}};
  for (const std::string_view burst : bursts) constants.push_back({burst, formatted("{}.wav", burst)});
  return constants;
}

/// A script's author sees a macro-action as one step, and none of its code.
void remove_marks(ir::Function& function) {
  function.marks.clear();
  function.named_locals.clear();
  ir::for_each_instruction(function, [](ir::Instruction& each) { each.marks = 0; });
}

/// Adds monsters to a copy of the library's module, from which it first takes the idler.
class ScriptLowering {
 public:
  explicit ScriptLowering(std::size_t most_steps)
      : library_(macro_action_library()), module_(library_.whole), most_steps_(most_steps) {
    module_.monsters.clear();
    module_.functions.resize(idler().initialise);
    module_.is_cold = true;
    module_.has_schemas = false;
    for (ir::FunctionId id = 0; id < module_.functions.size(); ++id) functions_[module_.functions[id].name] = id;
    std::ranges::for_each(module_.functions, remove_marks);
  }

  void add_script(const NamedScript& named) {
    const Span start = named.script->source->whole().at_start();
    const std::span<const Step> steps = named.script->steps;
    const auto part_from = [&](std::size_t first) {
      return steps.subspan(first, std::min(most_steps_, steps.size() - first));
    };
    std::vector<ir::FunctionId> later_parts;
    for (std::size_t first = most_steps_; first < steps.size(); first += most_steps_) {
      const Span span = steps[first].name;
      ir::Builder part(module_, formatted("{}.from_line_{}", named.name, span.start().line), span);
      for (const Step& step : part_from(first)) write_step(part, step);
      later_parts.push_back(finish(part));
    }

    ir::Builder initialiser(module_, named.name + ".variables", start);
    ir::Monster monster{.name = named.name, .span = start, .initialise = finish(initialiser)};
    ir::Builder body(module_, named.name + ".state.script", start);
    body.mark({ir::Mark::Kind::entry, start});
    call(body, "enter", {}, start);
    for (const Step& step : part_from(0)) write_step(body, step);
    for (const ir::FunctionId part : later_parts) {
      body.at(module_.functions[part].span);
      body.call(ir::Op::call, part, {}, ir::Type::none);
    }
    monster.states.push_back({"script", true, finish(body)});
    add(std::move(monster));
  }

  void add_idler(const std::string& name) {
    ir::Monster monster = idler();
    monster.name = name;
    for_each_function(monster, [&](ir::FunctionId& id) {
      ir::Function function = library_.whole.functions[id];
      function.name.replace(0, idler().name.size(), name);
      remove_marks(function);
      id = module_.add_function(std::move(function));
    });
    add(std::move(monster));
  }

  ir::Module take() { return std::move(module_); }

 private:
  const ir::Monster& idler() const { return library_.whole.monsters.front(); }

  /// The first takes over the type of the idler's states, which would otherwise be left in the header.
  void add(ir::Monster monster) {
    const std::string name = monster.name + ".state";
    if (module_.monsters.empty()) {
      monster.state_type = idler().state_type;
      module_.types.redefine_enum(monster.state_type, name, names_in(monster.states), monster.span);
    } else {
      monster.state_type = module_.types.add_enum(name, names_in(monster.states), monster.span);
    }
    module_.monsters.push_back(std::move(monster));
  }

  ir::FunctionId finish(ir::Builder& out) {
    out.emit({ir::Op::return_});
    return module_.add_function(out.finish());
  }

  void call(ir::Builder& out, std::string_view function, std::vector<ir::Operand> arguments, Span span) {
    out.at(span);
    if (const std::optional<ir::ExternId> host = library_.program().main_file().function(function, "")->host_id) {
      out.call(ir::Op::call_extern, *host, std::move(arguments), ir::Type::none);
    } else {
      out.call(ir::Op::call, functions_.at(std::string(function)), std::move(arguments), ir::Type::none);
    }
  }

  ir::Operand text(std::string_view value) {
    return ir::Operand::constant(ir::Type::text, module_.types.add_text(std::string(value)));
  }

  ir::Operand operand_for(const Parameter& parameter, const Argument& argument) {
    const std::string* word = argument.text();
    if (parameter.type == Type::sound) return ir::Operand::boolean(word != nullptr);
    if (const auto* number = std::get_if<double>(&argument.value))
      return ir::Operand::real(static_cast<float>(*number));
    if (parameter.type == Type::number) return *library_.program().main_file().value(*word)->constant;
    return text(word != nullptr ? std::string_view(*word) : "");
  }

  void write_step(ir::Builder& out, const Step& step) {
    const std::vector<Argument>& arguments = step.arguments;
    out.mark({ir::Mark::Kind::statement, step.name});
    call(out, "begin", {text(step.action->name), ir::Operand::integer(step.name.start().line)}, step.name);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const std::string* file = arguments[i].text();
      if (step.action->parameters[i].type == Type::sound && file != nullptr)
        call(out, "play", {text(*file), text(runtime::sba::asset_name(*file))}, arguments[i].span);
    }
    std::vector<ir::Operand> operands;
    operands.reserve(arguments.size());
    for (const Argument& argument : arguments)
      operands.push_back(operand_for(step.action->parameters[operands.size()], argument));
    call(out, step.action->name, std::move(operands), step.name);
  }

  const sbl::Compiled& library_;
  ir::Module module_;
  /// In one action.
  std::size_t most_steps_;
  /// The library's, by name.
  std::unordered_map<std::string, ir::FunctionId> functions_;
};

}  // namespace

const sbl::Compiled& macro_action_library() {
  static const SourceFile source("macro_actions.sbl",
#include "macro_actions_sbl.inc"
  );
  static const sbl::Compiled library = [] {
    ParseContext context;
    std::vector<sbl::Source> sources;
    sources.push_back({sbl::parse(source, context), &source});
    sbl::Compiled compiled = sbl::compile(
        std::move(sources), {runtime::sba::ticks_per_second, "sba_", asset_constants()}, context.diagnostics);
    for (const Diagnostic& diagnostic : context.diagnostics.take()) {
      if (diagnostic.severity == Severity::error)
        throw std::logic_error("a bug in gfc's macro-actions: " + diagnostic.message);
    }
    return compiled;
  }();
  return library;
}

std::string c_name(std::string_view prefix, std::string_view name) {
  std::string result = formatted("{}_", prefix);
  for (const unsigned char c : name) {
    const bool is_plain = is_letter_or_digit(static_cast<char>(c));
    result += is_plain ? std::string(1, static_cast<char>(c)) : c < 0x80 ? "_" : formatted("{:02x}", c);
  }
  return result;
}

ir::Module lower(const std::vector<NamedScript>& scripts, const std::string& idler) {
  ScriptLowering lowering(steps_per_action);
  for (const NamedScript& script : scripts) lowering.add_script(script);
  if (!idler.empty()) lowering.add_idler(idler);
  return lowering.take();
}

ir::Module lower_uncut(const std::vector<NamedScript>& scripts) {
  ScriptLowering lowering(SIZE_MAX);
  for (const NamedScript& script : scripts) lowering.add_script(script);
  return lowering.take();
}

}  // namespace gfc::sba
