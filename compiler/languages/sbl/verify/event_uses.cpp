#include "languages/sbl/verify/event_uses.h"

#include <algorithm>
#include <map>
#include <set>

#include "languages/sbl/codes.h"
#include "languages/sbl/compile.h"
#include "support/os/paths.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

/// One file's view of an event.
struct EventUse {
  struct Parameter {
    /// The type as the runtime compares it, where every enum is alike: `[enum; 2]`.
    std::string shape;
    /// Of the enums that it holds, sorted.
    std::vector<std::string> members;

    bool operator==(const Parameter&) const = default;
  };

  std::string name;
  std::vector<Parameter> parameters;
  /// `hurt(int, Mood)`.
  std::string signature;
  Span declaration;
  /// The first `send` of it that may be for a monster of another file.
  std::optional<Span> send;
};

struct FileEvents : Interface {
  const SourceFile* source = nullptr;
  std::vector<EventUse> uses;
};

struct Receiver {
  const SourceFile* file;
  const EventUse* event;
};

/// It adds the members of each enum in the type to the parameter's.
std::string shape_of(const ir::Types& types, ir::Type type, std::vector<std::string>& members) {
  const ir::TypeInfo& info = types[type];
  if (info.kind == SBL_ARRAY || info.kind == SBL_LIST)
    return formatted("[{}; {}{}]", shape_of(types, info.element, members), info.kind == SBL_LIST ? ".." : "",
                     info.length);
  if (info.kind == SBL_ENUM) members.insert(members.end(), info.names.begin(), info.names.end());
  if (info.kind != SBL_STRUCT) return info.kind == SBL_ENUM ? "enum" : info.kind == SBL_ENTITY ? "entity" : info.name;
  std::string fields;
  for (const ir::TypeInfo::Field& field : info.fields)
    fields += formatted("{}: {}, ", field.name, shape_of(types, field.type, members));
  return formatted("{{{}}}", fields);
}

EventUse use_of(const ir::Event& event, const ir::Types& types) {
  EventUse use{.name = event.name, .declaration = event.span};
  std::vector<std::string> type_names;
  for (const ir::Field& field : event.parameters) {
    EventUse::Parameter& parameter = use.parameters.emplace_back();
    parameter.shape = shape_of(types, field.type, parameter.members);
    std::ranges::sort(parameter.members);
    type_names.push_back(types[field.type].name);
  }
  use.signature = formatted("{}({})", event.name, joined(type_names, ", "));
  return use;
}

/// Why `World` could not deliver every such event from the one file to the other. Empty if it could.
std::string mismatch_between(const EventUse& sender, const EventUse& receiver) {
  constexpr auto shape = &EventUse::Parameter::shape;
  if (!std::ranges::equal(sender.parameters, receiver.parameters, {}, shape, shape))
    return sender.signature == receiver.signature ? "its struct has other fields"
                                                  : formatted("it is declared as `{}`", receiver.signature);
  for (std::size_t i = 0; i < sender.parameters.size(); ++i) {
    for (const std::string& member : sender.parameters[i].members) {
      if (!std::ranges::binary_search(receiver.parameters[i].members, member))
        return formatted("its enum has no member `{}`", member);
    }
  }
  return {};
}

/// Reports the first of the receivers that the event cannot reach.
void check_send(const EventUse& event, const std::vector<Receiver>& receivers, Diagnostics& diagnostics) {
  if (!event.send) return;
  for (const Receiver& receiver : receivers) {
    const std::string mismatch = mismatch_between(event, *receiver.event);
    if (mismatch.empty()) continue;
    diagnostics
        .report(codes::sbl::event_mismatch, *event.send, "`{}` may not reach the monsters of `{}`, where {}",
                event.signature, display_path(receiver.file->path()), mismatch)
        .relate(event.declaration, "the sender's declaration")
        .relate(receiver.event->declaration, "the receiver's declaration");
    return;
  }
}

/// The function's sends, except those to `self` or `none` and those of a test's body.
std::vector<const ir::Instruction*> sends_to_others(const ir::Module& module, const ir::Function& function) {
  std::vector<const ir::Instruction*> sends;
  if (function.is_test) return sends;
  std::set<ir::LocalId> copies_of_self;
  for_each_instruction(function, [&](const ir::Instruction& each) {
    const bool reads_self = each.op == ir::Op::load && each.place.root == module.field(ir::builtin::entity);
    if (reads_self && function.locals[each.result.bits].name.empty()) copies_of_self.insert(each.result.bits);
    if (each.op == ir::Op::send && each.operands[0].is_local() && !copies_of_self.contains(each.operands[0].bits))
      sends.push_back(&each);
  });
  return sends;
}

}  // namespace

std::unique_ptr<Interface> events_of(const Compiled& compiled, const SourceFile& file) {
  const ir::Module& module = compiled.whole;
  const auto is_own = [&](const ir::Monster& monster) { return monster.span.file == &file; };
  if (module.events.empty() || std::ranges::none_of(compiled.monsters(), is_own)) return nullptr;
  auto events = std::make_unique<FileEvents>();
  events->source = &file;
  std::vector<EventUse>& uses = events->uses;
  uses.reserve(module.events.size());
  for (const ir::Event& event : module.events) uses.push_back(use_of(event, module.types));
  for (const ir::Function& function : module.functions) {
    for (const ir::Instruction* send : sends_to_others(module, function)) {
      if (!uses[send->target].send) uses[send->target].send = send->span;
    }
  }
  return events;
}

void check_events_between(std::span<const Interface* const> files, std::span<Diagnostics> found) {
  // By event, one receiver for each different declaration.
  std::map<std::string_view, std::vector<Receiver>> receivers;
  for (const Interface* each : files) {
    const auto& file = dynamic_cast<const FileEvents&>(*each);
    for (const EventUse& event : file.uses) {
      std::vector<Receiver>& known = receivers[event.name];
      const auto is_alike = [&](const Receiver& other) { return other.event->parameters == event.parameters; };
      if (std::ranges::none_of(known, is_alike)) known.push_back({file.source, &event});
    }
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const EventUse& event : dynamic_cast<const FileEvents&>(*files[i]).uses)
      check_send(event, receivers.at(event.name), found[i]);
  }
}

}  // namespace gfc::sbl
