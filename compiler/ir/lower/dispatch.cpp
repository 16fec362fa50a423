#include "ir/lower/dispatch.h"

#include "ir/lower/outcome.h"
#include "support/format.h"

namespace gfc::ir {
namespace {

/// The states of one part differ only in this many low bits.
constexpr std::uint32_t state_bits_in_a_part = 4;

/// A function that runs `write_case` for the one of `choices` that the state gives after a shift. Any other state
/// gives `finished`.
FunctionId add_choice(const MonsterPlan& plan, const std::string& name, const std::vector<std::uint32_t>& choices,
                      std::uint32_t shift, const auto& write_case, Module& flat) {
  EntryWriter part(plan, flat, name);
  part.begin_part();
  std::vector<std::pair<Operand, Builder::Label>> cases;
  cases.reserve(choices.size());
  for (const std::uint32_t choice : choices) cases.emplace_back(Operand::integer(choice), part.out.label());
  const Operand state = part.get(builtin::state);
  part.out.switch_on(shift == 0 ? state : part.with(Op::shift_right, state, shift), cases, part.exit);
  for (const auto& [choice, label] : cases) {
    part.out.begin(label);
    write_case(part, choice.bits);
    part.out.jump(part.exit);
  }
  part.out.begin(part.exit);
  part.out.emit({Op::return_, {}, {Operand::integer(outcome::finished)}});
  return flat.add_function(part.out.finish());
}

void call_and_return(EntryWriter& part, FunctionId callee) {
  part.call(callee, part.plan.layout.frame);
  part.out.emit({Op::return_, {}, {part.outcome}});
}

FunctionId add_dispatch(const MonsterPlan& plan, std::string_view job, const std::vector<std::uint32_t>& states,
                        const auto& write_state, Module& flat) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> members;
  for (const std::uint32_t state : states) members[state >> state_bits_in_a_part].push_back(state);
  std::vector<std::uint32_t> choices;
  std::map<std::uint32_t, FunctionId> parts;
  for (const auto& [choice, own] : members) {
    choices.push_back(choice);
    parts[choice] = add_choice(plan, formatted("{}.from_{}", job, own.front()), own, 0, write_state, flat);
  }
  if (parts.size() == 1) return parts.begin()->second;
  const auto call_part = [&](EntryWriter& whole, std::uint32_t choice) { call_and_return(whole, parts.at(choice)); };
  return add_choice(plan, formatted("{}.all_from_{}", job, states.front()), choices, state_bits_in_a_part, call_part,
                    flat);
}

}  // namespace

FunctionId add_body_dispatch(const MonsterPlan& plan, const std::vector<std::uint32_t>& states, Module& flat) {
  const auto step = [&](EntryWriter& part, std::uint32_t state) {
    call_and_return(part, plan.monster.states[state].body);
  };
  return add_dispatch(plan, "bodies", states, step, flat);
}

std::optional<FunctionId> add_guard_dispatch(const MonsterPlan& plan, Module& flat) {
  std::vector<std::uint32_t> guarded;
  for (std::uint32_t state = 0; state < plan.monster.states.size(); ++state) {
    if (!plan.monster.states[state].guards.empty()) guarded.push_back(state);
  }
  if (guarded.empty()) return std::nullopt;
  const auto test = [&](EntryWriter& part, std::uint32_t state) {
    for (const FunctionId guard : plan.monster.states[state].guards) {
      const Builder::Label next = part.out.label();
      part.call(guard, plan.layout.frame);
      part.jump_if_nothing_changes(next);
      part.out.emit({Op::return_, {}, {part.outcome}});
      part.out.begin(next);
    }
  };
  return add_dispatch(plan, "guards", guarded, test, flat);
}

}  // namespace gfc::ir
