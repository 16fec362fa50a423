// The stored form of a schema.

#include <algorithm>
#include <type_traits>

#include <gfc/atom_writer.h>
#include <gfc/schema.h>

#include "schema_checks.h"

namespace gfc::runtime::sbl {
namespace {

constexpr std::string_view schema_tag = "SCHM";

class FieldWriter {
 public:
  explicit FieldWriter(AtomWriter& out) : out_(out) {}
  void operator()(const auto&... values) { (write(values), ...); }

 private:
  template <typename Value>
  void write(const Value& value) {
    if constexpr (std::is_class_v<Value>) {
      Value::fields(value, *this);
    } else {
      if constexpr (sizeof value > sizeof(std::uint32_t)) out_.u32(static_cast<std::uint32_t>(value >> 32U));
      out_.u32(static_cast<std::uint32_t>(value));
    }
  }
  void write(const std::string& text) { out_.text(text); }
  template <typename Element>
  void write(const std::vector<Element>& elements) {
    out_.count(elements.size());
    for (const Element& element : elements) write(element);
  }

  AtomWriter& out_;
};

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

std::string encoded(const auto& contents) {
  AtomWriter out;
  out.atom(schema_tag, [&] { FieldWriter{out}(schema_version, contents); });
  return out.take();
}

template <typename Contents>
std::optional<Contents> decoded(Bytes bytes) {
  AtomReader file(bytes);
  AtomReader atom = file.open(schema_tag);
  if (atom.u32() != schema_version) return std::nullopt;
  Contents contents;
  FieldReader{atom}(contents);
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

std::uint32_t ValueType::element_count() const {
  std::uint64_t count = 1;
  for (const std::uint32_t length : lengths) count = std::min<std::uint64_t>(count * length, UINT32_MAX);
  return static_cast<std::uint32_t>(count);
}

bool Slot::is_live_at(std::uint32_t point) const {
  return std::ranges::any_of(live, [&](Points points) { return point >= points.first && point < points.end; });
}

bool holds_text(const Record& record) {
  return std::ranges::any_of(record.variables, [](const Variable& each) { return each.type.kind == SBL_TEXT; });
}

bool holds_text(const Schema& schema) {
  const auto has_text_slot = [](const Routine& routine) {
    return std::ranges::any_of(routine.slots, [](const Slot& slot) { return slot.type.kind == SBL_TEXT; });
  };
  return holds_text(static_cast<const Record&>(schema)) || std::ranges::any_of(schema.routines, has_text_slot);
}

std::string encode(const Record& record) { return encoded(record); }
std::string encode(const Schema& schema) { return encoded(schema); }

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
