#include "ir/abi/keys.h"

#include <algorithm>
#include <span>

#include "support/failure.h"
#include "support/format.h"
#include "support/hash.h"

namespace gfc::ir {
namespace {

std::uint32_t as_key(const Hash& hash) {
  return std::max(static_cast<std::uint32_t>(hash.value() ^ hash.value() >> 32U), 1U);
}

bool has_text(const Types& types, Type type) {
  const TypeInfo& info = types[type];
  return type == Type::text || (info.element != Type::none && has_text(types, info.element)) ||
         (info.kind == SBL_STRUCT &&
          std::ranges::any_of(info.fields, [&](const auto& each) { return has_text(types, each.type); }));
}

/// The kind of monster that the instruction gives a text, or takes one from. Empty if there is none.
std::string_view partner_in_text(const Module& flat, const Instruction& instruction) {
  const auto is_text = [&](Operand operand) { return has_text(flat.types, operand.type); };
  if (instruction.op == Op::spawn && std::ranges::any_of(instruction.operands, is_text))
    return flat.spawned_kinds[instruction.target];
  const Place& place = instruction.place;
  if (place.owner.type == Type::none || !is_text(place.root)) return {};
  return flat.types[place.owner.type].name;
}

}  // namespace

void require_texts_to_stay_within(const Module& flat) {
  for (const Function& function : flat.functions) {
    for_each_instruction(function, [&](const Instruction& instruction) {
      const std::string_view kind = partner_in_text(flat, instruction);
      if (kind.empty() || std::ranges::count(flat.monsters, kind, &Monster::name) != 0) return;
      const Span place = instruction.span.file != nullptr ? instruction.span : function.span;
      throw Failure(
          formatted("{}:{}: a text cannot pass to or from a `{}`, which is built into another object; build with "
                    "--program, or use an enum",
                    place.file->path().filename().string(), place.start().line, kind));
    });
  }
}

void add_keys(Module& flat) {
  std::vector<std::uint64_t> types;
  for (const TypeInfo& type : flat.types.all()) {
    const auto hash_of = [&](Type part) { return part == Type::none ? 0 : types[static_cast<std::size_t>(part)]; };
    Hash hash = Hash().add(type.kind).add(type.length).add(hash_of(type.element));
    for (const std::string& name : type.names) hash.add(name);
    for (const TypeInfo::Field& field : type.fields) hash.add(field.name).add(hash_of(field.type));
    types.push_back(hash.value());
  }
  for (Field& field : std::span(flat.fields).subspan(builtin::count))
    field.key = as_key(Hash().add(field.name).add(types[static_cast<std::size_t>(field.type)]));
}

std::uint32_t kind_key(const Types& types, Type handle) {
  return handle == Type::entity ? 0 : as_key(Hash().add(types[handle].name));
}

std::vector<std::uint32_t> keys_of(const Module& flat, const Monster& monster) {
  std::vector<std::uint32_t> keys{as_key(Hash().add(monster.name))};
  for (const std::string& ancestor : monster.ancestors) keys.push_back(as_key(Hash().add(ancestor)));
  for (const Field& field : flat.variables_of(monster)) keys.push_back(field.key);
  return keys;
}

}  // namespace gfc::ir
