#include "ir/abi/keys.h"

#include <algorithm>
#include <span>

#include "support/hash.h"

namespace gfc::ir {
namespace {

std::uint32_t as_key(const Hash& hash) {
  return std::max(static_cast<std::uint32_t>(hash.value() ^ hash.value() >> 32U), 1U);
}

}  // namespace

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
