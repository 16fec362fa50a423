#include "sbl/event_uses.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "sbl/check.h"

namespace gfc::sbl {
namespace {

std::string shape_of(const ir::Types& types, ir::Type type) {
  const ir::TypeInfo& info = types[type];
  if (info.kind == SBL_ARRAY) return formatted("[{}; {}]", shape_of(types, info.element), info.length);
  return info.kind == SBL_ENUM ? "enum" : info.name;
}

EventUse use_of(const ir::Event& event, const ir::Types& types) {
  EventUse use{.name = event.name, .declaration = event.span};
  std::vector<std::string> type_names;
  for (const ir::Field& field : event.parameters) {
    EventUse::Parameter& parameter = use.parameters.emplace_back(EventUse::Parameter{shape_of(types, field.type)});
    if (const ir::TypeInfo& element = types[types.innermost(field.type)]; element.kind == SBL_ENUM)
      parameter.members = element.names;
    std::ranges::sort(parameter.members);
    type_names.push_back(types[field.type].name);
  }
  use.signature = formatted("{}({})", event.name, joined(type_names, ", "));
  return use;
}

}  // namespace

std::vector<EventUse> event_uses(const Checked& checked, const SourceFile& file) {
  const ir::Module& module = checked.whole;
  const auto is_own = [&](const ir::Monster& monster) { return monster.span.file == &file; };
  if (module.events.empty() || std::ranges::none_of(checked.monsters(), is_own)) return {};
  std::vector<EventUse> uses;
  uses.reserve(module.events.size());
  for (const ir::Event& event : module.events) uses.push_back(use_of(event, module.types));
  for (const ir::Function& function : module.functions) {
    for (const ir::Instruction* send : sends_to_others(module, function)) {
      if (!uses[send->target].send) uses[send->target].send = send->span;
    }
  }
  return uses;
}

std::string mismatch_between(const EventUse& sender, const EventUse& receiver) {
  constexpr auto shape = &EventUse::Parameter::shape;
  if (!std::ranges::equal(sender.parameters, receiver.parameters, {}, shape, shape))
    return formatted("it is declared as `{}`", receiver.signature);
  for (std::size_t i = 0; i < sender.parameters.size(); ++i) {
    for (const std::string& member : sender.parameters[i].members) {
      if (!std::ranges::binary_search(receiver.parameters[i].members, member))
        return formatted("its enum has no member `{}`", member);
    }
  }
  return {};
}

std::vector<const ir::Instruction*> sends_to_others(const ir::Module& module, const ir::Function& function) {
  std::vector<const ir::Instruction*> sends;
  if (function.is_test || module.events.empty()) return sends;
  std::set<ir::LocalId> copies_of_self;
  for_each_instruction(function, [&](const ir::Instruction& each) {
    const bool reads_self = each.op == ir::Op::load && each.place.root == module.field(ir::builtin::entity);
    if (reads_self && function.locals[each.result.bits].name.empty()) copies_of_self.insert(each.result.bits);
    if (each.op != ir::Op::send) return;
    // `cut_down` keeps only the sends that this finds, and those without their operands.
    if (each.operands.empty() || (each.operands[0].is_local() && !copies_of_self.contains(each.operands[0].bits)))
      sends.push_back(&each);
  });
  return sends;
}

}  // namespace gfc::sbl
