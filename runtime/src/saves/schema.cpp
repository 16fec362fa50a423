// The stored form of a schema.

#include <algorithm>
#include <type_traits>

#include <gfc/schema.h>

#include "schema_checks.h"
#include "schema_writer.h"

namespace gfc::runtime::sbl {
namespace {

class FieldReader {
 public:
  explicit FieldReader(AtomReader& in) : in_(in) {}
  void operator()(auto&... values) { (read(values), ...); }

 private:
  template <typename Value>
  void read(Value& value) {
    if constexpr (std::is_class_v<Value>) {
      Value::fields(value, *this);
    } else if constexpr (sizeof value > sizeof(std::uint32_t)) {
      value = Value{in_.u32()} << 32U;
      value |= in_.u32();
    } else {
      value = static_cast<Value>(in_.u32());
      if constexpr (std::is_enum_v<Value>) {
        if (value >= Value::count) in_.fail();
      }
    }
  }
  /// Every string is a name, and may be shown in a message.
  void read(std::string& name) {
    name = in_.text();
    if (std::ranges::any_of(name, [](char c) { return c < ' ' || c > '~'; })) in_.fail();
  }
  template <typename Element>
  void read(std::vector<Element>& elements) {
    for (std::uint32_t left = in_.count(sizeof(std::uint32_t)); left > 0 && !in_.failed(); --left)
      read(elements.emplace_back());
  }

  AtomReader& in_;
};

void for_each_type(auto& contents, const auto& visit) {
  for (auto& variable : contents.variables) visit(variable.type);
  for (auto& compound : contents.compounds) {
    for (auto& member : compound.members) visit(member.type);
  }
  if constexpr (requires { contents.routines; }) {
    for (auto& routine : contents.routines) {
      for (auto& slot : routine.slots) visit(slot.type);
    }
  }
}

bool has_text_type(const auto& contents) {
  bool has_text = false;
  for_each_type(contents, [&](const ValueType& type) { has_text = has_text || type.kind == SBL_TEXT; });
  return has_text;
}

template <typename Contents>
std::optional<Contents> decoded(Bytes bytes) {
  AtomReader file(bytes);
  AtomReader atom = file.open(schema_tag);
  const std::uint32_t version = atom.u32();
  if (version == 0 || version > schema_version) return std::nullopt;
  Contents contents;
  FieldReader reader(atom);
  reader(contents);
  if (version > 1) Record::later_fields(contents, reader);
  for_each_type(contents, [&](ValueType& type) {
    if (type.is_compound() && type.definition < contents.compounds.size())
      type.compound_size = contents.compounds[type.definition].size;
  });
  if (file.failed() || !atom.at_end() || !file.at_end() || !is_sound(contents)) return std::nullopt;
  return contents;
}

void link_points(Routine& routine) {
  for (std::uint32_t i = 0; i < routine.points.size(); ++i) {
    std::vector<std::uint32_t>& siblings = routine.strands[routine.points[i].strand].points;
    siblings.push_back(i);
    routine.points[i].number = static_cast<std::uint32_t>(siblings.size());
  }
  for (std::uint32_t i = 1; i < routine.strands.size(); ++i)
    routine.points[routine.strands[i].fork].branches.push_back(i);
}

}  // namespace

std::uint32_t ValueType::element_size() const {
  switch (kind) {
    case SBL_BOOL: return 1;
    case SBL_VEC: return sizeof(sbl_vec);
    case SBL_VEC3: return sizeof(sbl_vec3);
    default: return is_compound() ? compound_size : sizeof(std::uint32_t);
  }
}

std::uint32_t ValueType::element_count() const {
  std::uint64_t count = 1;
  for (const std::uint32_t length : lengths) count = std::min<std::uint64_t>(count * length, UINT32_MAX);
  return static_cast<std::uint32_t>(count);
}

bool Slot::is_live_at(std::uint32_t point) const {
  return std::ranges::any_of(live, [&](Points points) { return point >= points.first && point < points.end; });
}

bool holds_text(const Record& record) { return has_text_type(record); }
bool holds_text(const Schema& schema) { return has_text_type(schema); }

std::string encode(const Record& record) { return encoded(record); }

std::optional<Record> decode_record(Bytes bytes) { return decoded<Record>(bytes); }

std::optional<Schema> decode_schema(Bytes bytes) {
  std::optional<Schema> schema = decoded<Schema>(bytes);
  if (schema) std::ranges::for_each(schema->routines, link_points);
  return schema;
}

Bytes schema_bytes(const sbl_type& type) {
  constexpr std::uint32_t first_version_with_schemas = 4;
  if (type.version < first_version_with_schemas) return {};
  return {static_cast<const std::byte*>(type.schema), type.schema_size};
}

}  // namespace gfc::runtime::sbl
