// Gives monsters the fields and the functions that keep an event for a `wait for`.

#include <algorithm>

#include "languages/sbl/lower/writers.h"
#include "support/hash.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

Type mailbox_type(ModuleWriter& writer, ir::EventId id) {
  Type& known = writer.mailbox_types[id];
  if (known != Type::none) return known;
  const ir::Event& event = writer.module.events[id];
  std::vector<ir::TypeInfo::Field> fields{{"has.arrived", Type::boolean}};
  // Two files may declare one event differently, and a game may include both their headers.
  Hash signature;
  for (const ir::Field& parameter : event.parameters) {
    fields.push_back({parameter.name, parameter.type});
    signature.add(parameter.name).add(writer.module.types[parameter.type].name);
  }
  const std::string name = formatted("mailbox.{}.{:04X}", event.name, static_cast<std::uint16_t>(signature.value()));
  return known = writer.module.types.add_struct(name, std::move(fields), event.span);
}

ir::FieldId add_mailbox_field(ModuleWriter& writer, ir::EventId id, std::string_view part,
                              std::vector<ir::FieldId>& owner) {
  const ir::Event& event = writer.module.events[id];
  return owner.emplace_back(
      writer.module.add_field({formatted("mailbox.{}.{}", event.name, part), mailbox_type(writer, id), event.span, 0,
                               ir::Field::Role::mailbox}));
}

void write_fill(ModuleWriter& writer, ir::Mailbox& mailbox, std::string_view owner) {
  ir::Module& module = writer.module;
  const ir::Event& event = module.events[mailbox.event];
  ir::Builder out(module, formatted("{}.keep.{}", owner, event.name), event.span);
  std::vector<Operand> parts{Operand::boolean(true)};
  for (const ir::Field& parameter : event.parameters) parts.push_back(out.parameter({parameter.type, parameter.name}));
  for (const Operand part : parts) {
    if (module.types.has_range(part.type)) out.emit({ir::Op::check_range, {}, {part}});
  }
  for (const std::optional<ir::FieldId> field : {std::optional(mailbox.current), mailbox.paused}) {
    if (!field) continue;
    const ir::Builder::Label is_full = out.label();
    out.jump_if(out.element(module.field(*field), 0), is_full);
    for (std::uint32_t i = 0; i < parts.size(); ++i) out.store({module.field(*field), {Operand::integer(i)}}, parts[i]);
    out.begin(is_full);
  }
  out.emit({ir::Op::return_});
  mailbox.fill = module.add_function(out.finish());
}

}  // namespace

ir::FieldId mailbox_for(FunctionWriter& function, const Callable& event) {
  ModuleWriter& writer = function.whole;
  const ir::EventId id = *event.host_id;
  ir::Monster* monster = function.site.owner != nullptr ? &writer.module.monsters[function.site.owner->index] : nullptr;
  const bool is_shared =
      monster == nullptr || std::ranges::count(writer.shared_mailboxes, id, &ir::Mailbox::event) != 0;
  std::vector<ir::Mailbox>& mailboxes = is_shared ? writer.shared_mailboxes : monster->mailboxes;
  if (const auto known = std::ranges::find(mailboxes, id, &ir::Mailbox::event); known != mailboxes.end())
    return known->current;

  std::vector<ir::FieldId>& fields = is_shared ? writer.module.shared_mailboxes : monster->variables;
  ir::Mailbox& mailbox = mailboxes.emplace_back(ir::Mailbox{id, add_mailbox_field(writer, id, "current", fields)});
  if (is_shared) {
    mailbox.paused = add_mailbox_field(writer, id, "paused", fields);
    write_fill(writer, mailbox, "builtin");
  }
  return mailbox.current;
}

void finish_mailboxes(ModuleWriter& writer, ir::Monster& monster) {
  for (ir::Mailbox& mailbox : monster.mailboxes) {
    if (std::ranges::any_of(monster.states, &ir::State::interrupts))
      mailbox.paused = add_mailbox_field(writer, mailbox.event, "paused", monster.variables);
    write_fill(writer, mailbox, monster.name);
  }
  std::ranges::copy(writer.shared_mailboxes, std::back_inserter(monster.mailboxes));
}

}  // namespace gfc::sbl
