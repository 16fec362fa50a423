#pragma once

#include <type_traits>

#include <gfc/atom_writer.h>
#include <gfc/schema.h>

/// Writes the stored form of a record or a schema.
namespace gfc::runtime::sbl {

inline constexpr std::string_view schema_tag = "SCHM";

class FieldWriter {
 public:
  explicit FieldWriter(AtomWriter& out) : out_(out) {}
  void operator()(const auto&... values) { (write(values), ...); }

  /// The first that can hold all that has been written.
  std::uint32_t version = 1;

 private:
  static bool is_of_version_2(const auto& /*value*/) { return false; }
  static bool is_of_version_2(const ValueType& type) { return type.kind > SBL_ARRAY; }
  static bool is_of_version_2(const Variable::Origin& origin) { return origin > Variable::Origin::random_let; }
  static bool is_of_version_2(const Node::Kind& kind) { return kind > Node::Kind::branch; }

  template <typename Value>
  void write(const Value& value) {
    if (is_of_version_2(value)) version = 2;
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

std::string encoded(const auto& contents) {
  AtomWriter body, out;
  FieldWriter writer(body);
  writer(contents);
  if (!contents.tables.empty()) writer.version = 2;
  if (writer.version > 1) Record::later_fields(contents, writer);
  out.atom(schema_tag, [&] {
    out.u32(writer.version);
    out.bytes(body.take());
  });
  return out.take();
}

}  // namespace gfc::runtime::sbl
