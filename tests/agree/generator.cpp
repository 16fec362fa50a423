// Writes a program's functions, monsters, groups and states. CodeWriter writes the code inside them.

#include "agree/generator.h"

#include <array>
#include <set>

#include "agree/code_writer.h"
#include "support/examples.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::test {
namespace {

class Generator : CodeWriter {
 public:
  Generator(std::uint32_t seed, Dialect dialect) : CodeWriter(seed, dialect), seed_(seed) {}

  std::string program() {
    Context context{
        .variables = {{"health", 'i', true}, {"alert", 'b', true}, {"mood", 'm', true}, {"bag", 'l', true}}};
    if (dialect() != Dialect::discrete) context.variables.push_back({"rows", 'G', true});
    choose_state_parameters();
    std::string text = declarations_of(dialect());
    text += function(context, one_in(2));
    text += first_monster(context);
    const bool has_heir = one_in(dialect() == Dialect::discrete ? 2 : 4);
    if (has_heir) text += heir(context);
    text = replaced(text, "Kin", formatted("{}{}", has_heir ? 'B' : 'M', seed_));
    return replaced(replaced(text, "Heir", formatted("M{}", seed_)), "Imp", formatted("P{}", seed_));
  }

 private:
  /// Some parameters, as they are declared and as they are passed on.
  struct Parameters {
    std::string declared, passed;
  };

  void choose_state_parameters() {
    for (std::uint32_t index = 0; index < state_count; ++index) {
      std::string& types = state_types_.emplace_back();
      while (types.size() < 2 && one_in(2)) types += any_type();
    }
    set_state_parameters(state_types_);
  }

  Parameters declare(std::string_view types, Context& context, bool has_defaults) {
    Parameters made;
    for (const char type : types) {
      const std::string name = context.variables.emplace_back(Variable{fresh_name(), type}).name;
      made.declared += formatted("{}: {}{}, ", name, forms_of(type).name,
                                 has_defaults ? formatted(" = {}", pick(forms_of(type).constants)) : "");
      made.passed += name + ", ";
    }
    return made;
  }

  std::string first_monster(Context& context) {
    std::string text = "monster Kin {\nconst k = 3\nparam pace = 2\nvar tally = pace + id\n";
    context.is_in_monster = context.can_change_state = true;
    context.variables.insert(context.variables.end(), {{"k", 'i'}, {"pace", 'i'}, {"tally", 'i', true}});
    for (std::uint32_t count = 1 + below(4); count > 0; --count) text += member(context);
    for (std::uint32_t count = below(3); count > 0; --count) text += function(context, !one_in(3));
    text += reactions(context, 3, true);

    // Outside the groups, in the outer one, and in the inner one.
    std::array<std::string, 3> states;
    for (std::uint32_t i = 0; i < state_count; ++i) states[i == 1 ? 2 : below(3)] += state(context, i, false);
    text += states[0] + "group outer {\n" + states[1];
    text += reactions(context, 5) + "group inner {\n" + states[2];
    return text + reactions(context, 5) + "}\n}\n}\n";
  }

  std::string heir(const Context& context) {
    std::string text = "monster Heir extends Kin {\nconst k = super() + 1\n" + overrides_;
    text += reactions(context, 3);
    const std::string own_state = state(context, below(state_count), true);
    if (one_in(2)) return text + own_state + "}\n";
    text += formatted("group {} {{\n", pick({"outer", "inner"}));
    text += reactions(context, 3);
    return text + (one_in(2) ? own_state + "}\n" : "}\n" + own_state) + "}\n";
  }

  std::string member(Context& context) {
    const Variable& made = context.variables.emplace_back(Variable{fresh_name(), any_type(), !one_in(5)});
    const TypeForms& forms = forms_of(made.type);
    const std::string heading = formatted("{} {}: {}", made.is_mutable ? "var" : "param", made.name, forms.name);
    if (made.is_mutable && one_in(3)) return heading + '\n';
    const bool is_computed = made.is_mutable && made.type == 'i';
    return formatted("{} = {}\n", heading,
                     pick(is_computed ? Patterns{"!id + random(0, 9)", "tally * k"} : forms.constants));
  }

  std::string function(Context context, bool can_wait) {
    const std::string name = fresh_name();
    std::string types;
    for (std::uint32_t count = below(3); count > 0; --count) types += any_type();
    const bool has_defaults = one_in(3);
    const Parameters parameters = declare(types, context, has_defaults);
    context.can_wait = can_wait;
    context.can_change_state = context.can_change_state && one_in(2);
    context.result = one_in(4) ? '\0' : any_type();

    const std::string heading =
        formatted("{} {}({}){} {{\n", can_wait ? "action" : "fn", name, parameters.declared,
                  context.result != 0 ? formatted(" -> {}", forms_of(context.result).name) : "");
    const Function made{calls_of(name, std::span(context.variables).last(types.size()), has_defaults), context.result,
                        can_wait, context.can_change_state};
    if (context.is_in_monster && one_in(2)) {
      overrides_ += formatted("{}{}\n{}super({})\n}}\n", heading, defer(context, 0),
                              context.result != 0 ? "return " : "", parameters.passed);
    }
    std::string text = heading + statements(context, 1);
    if (made.result != 0) text += result(context) + '\n';
    add_function(made);
    return text + "}\n";
  }

  /// By position, by name in the opposite order, and with the defaults.
  static std::vector<std::string> calls_of(const std::string& name, std::span<const Variable> parameters,
                                           bool has_defaults) {
    std::string by_position, by_name;
    for (const Variable& parameter : parameters) {
      by_position += formatted("${}, ", parameter.type);
      by_name.insert(0, formatted("{} = ${}, ", parameter.name, parameter.type));
    }
    std::vector calls{formatted("{}({})", name, by_position), formatted("{}({})", name, by_name)};
    if (has_defaults) calls.push_back(name + "()");
    return calls;
  }

  std::string reaction_body(Context context, std::string text) {
    if (one_in(6)) text += defer(context, 0) + '\n';
    if (one_in(2)) text += statement(context, 0) + '\n';
    return formatted(" {{\n{}{}\n}}\n", text, one_in(4) ? "" : change_of_state(context, true));
  }

  /// Each guard and handler is there one time in `rarity`. Later handlers can call the `outermost` with `super`.
  std::string reactions(Context context, std::uint32_t rarity, bool is_outermost = false) {
    context.can_interrupt = true;
    std::string text;
    while (one_in(rarity)) {
      text += fill(pick({"when tick % 7 == 3", "when health > 80", "when chance(0.1) and $b", "when health > 60 and $b",
                         "when health < -15 or alert and tick % 9 == 4"}),
                   context, 1);
      text += reaction_body(context, "");
    }
    for (const auto& [event, types] : events_of(dialect())) {
      if (!one_in(rarity)) continue;
      Context inside = context;
      const Parameters parameters = declare(types, inside, false);
      const bool calls_super = outermost_handlers_.contains(event) && one_in(2);
      text += formatted("on {}{}", event, types.empty() ? "" : formatted("({})", parameters.declared));
      text += reaction_body(inside, calls_super ? formatted("super({})\n", parameters.passed) : "");
      if (is_outermost) outermost_handlers_.insert(event);
    }
    return text;
  }

  std::string state(Context context, std::uint32_t index, bool calls_super) {
    const bool is_final = index + 1 == state_count;
    const Parameters parameters = declare(state_types_[index], context, index == 0);
    std::string text = formatted("{}state s{}{} {{\n",
                                 index == 0 ? "start "
                                 : is_final ? "final "
                                            : "",
                                 index, parameters.declared.empty() ? "" : formatted("({})", parameters.declared));
    text += reactions(context, 7);
    context.can_wait = true;
    if (!parameters.passed.empty())
      text += formatted("{} {{ print({}) }}\n", pick({"defer", "if true"}), parameters.passed);
    if (one_in(3)) text += defer(context, 0) + '\n';
    if (calls_super) text += "super()\n";
    text += statements(context, is_final ? 1 : 2);
    return text + (one_in(2) && !is_final ? change_of_state(context, true) : "") + "\n}\n";
  }

  std::uint32_t seed_;
  std::vector<std::string> state_types_;
  std::set<std::string_view> outermost_handlers_;
  /// The heir's functions and actions.
  std::string overrides_;
};

}  // namespace

std::string generate_program(std::uint32_t seed, Dialect dialect) { return Generator(seed, dialect).program(); }

}  // namespace gfc::test
