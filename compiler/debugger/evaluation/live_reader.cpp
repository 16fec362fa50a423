#include "debugger/evaluation/live_reader.h"

#include <algorithm>
#include <cstring>

#include "support/format.h"
#include "support/text.h"

namespace gfc::debugger {
namespace {

/// Replaces the number of each text in a value by what `renumber` gives for it.
void renumber_texts(const ir::Types& types, ir::Type type, std::byte* value, const auto& renumber) {
  if (type == ir::Type::text) {
    std::uint32_t number = 0;
    std::memcpy(&number, value, sizeof number);
    number = renumber(number);
    std::memcpy(value, &number, sizeof number);
  } else if (types.is_bulky(type) && types[type].holds_names) {
    for (std::uint32_t i = 0; i < types.part_count(type); ++i)
      renumber_texts(types, types.part_type(type, i), value + types.part_offset(type, i), renumber);
  }
}

}  // namespace

std::optional<std::uint32_t> LiveReader::offset_in(const ir::Monster& kind, ir::FieldId id) const {
  const ir::Module& flat = values_.flat();
  if (id < ir::builtin::count || std::ranges::binary_search(flat.extern_variables, id) ||
      std::ranges::find(kind.variables, id) != kind.variables.end())
    return flat.fields[id].offset;
  // An heir has fields of its own for those that it inherits.
  const ir::Field& wanted = expression_.fields[id];
  for (const ir::FieldId each : kind.variables) {
    const ir::Field& field = flat.fields[each];
    if (field.name == wanted.name && field.type == wanted.type) return field.offset;
  }
  return std::nullopt;
}

bool LiveReader::finds(sbl_entity entity, ir::Type handle, ir::FieldId field) const {
  const std::optional<LiveValues::Monster> found = values_.find(entity);
  if (!found) return false;
  const ir::Monster& kind = *found->kind;
  const std::string& name = expression_.types[handle].name;
  const bool is_one = handle == ir::Type::entity || kind.name == name || std::ranges::count(kind.ancestors, name) != 0;
  return is_one && offset_in(kind, field);
}

const std::byte* LiveReader::field(std::optional<sbl_entity> owner, ir::FieldId id) {
  const std::optional<LiveValues::Monster> monster = owner ? values_.find(*owner) : values_.self();
  if (!monster) throw EvaluationError("this needs a monster, and none is selected");
  const std::optional<std::uint32_t> offset = offset_in(*monster->kind, id);
  if (!offset) throw EvaluationError(formatted("`{}` has no `{}`", monster->kind->name, expression_.fields[id].name));
  if (id == ir::builtin::state) last_state_type_ = monster->kind->state_type;
  return reinterpret_cast<const std::byte*>(monster->data) + *offset;
}

const std::byte* LiveReader::local(const sbl::Symbol& symbol) {
  if (const void* bytes = values_.local(symbol)) return static_cast<const std::byte*>(bytes);
  if (symbol.kind == sbl::Symbol::Kind::argument) return field(std::nullopt, symbol.storage);
  if (symbol.constant) return nullptr;
  throw EvaluationError(formatted("`{}` has no value here", symbol.name.text()));
}

void LiveReader::import_texts(ir::Type type, std::byte* value) {
  const std::vector<std::string>& running = values_.flat().types[ir::Type::text].names;
  renumber_texts(expression_.types, type, value, [&](std::uint32_t number) {
    if (number >= running.size()) throw EvaluationError(std::string(describe(ir::TrapReason::bad_value_from_host)));
    const std::vector<std::string>& own = (*types_)[ir::Type::text].names;
    if (number < own.size() && own[number] == running[number]) return number;
    auto extended = std::make_shared<ir::Types>(*types_);
    types_ = extended;
    return extended->add_text(running[number]);
  });
}

void LiveReader::export_texts(ir::Type type, std::byte* value) const {
  const std::vector<std::string>& running = values_.flat().types[ir::Type::text].names;
  renumber_texts(expression_.types, type, value, [&](std::uint32_t number) {
    const std::string& text = (*types_)[ir::Type::text].names[number];
    const auto found = std::ranges::find(running, text);
    if (found == running.end()) {
      throw EvaluationError(formatted("a variable can hold only a text that is written in the program, and {} is not",
                                      quote(excerpt(text))));
    }
    return static_cast<std::uint32_t>(found - running.begin());
  });
}

}  // namespace gfc::debugger
