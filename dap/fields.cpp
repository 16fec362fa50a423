#include "dap/fields.h"

#include "protocol/message_json.h"
#include "support/failure.h"

namespace gfc::dap {
namespace {

[[noreturn]] void refuse_field(std::string_view key, std::string_view wanted, const Json& found) {
  throw Failure(formatted("`{}` must be {}, and is {}", key, wanted,
                          found.is_null() ? "missing" : formatted("`{}`", excerpt(json_line(found)))));
}

}  // namespace

Fields::Fields(const Json& object, std::string_view name) : object_(&object) {
  if (!object.is_object() && !object.empty()) refuse_field(name, "an object", object);
}

const Json& Fields::operator[](std::string_view key) const { return look_up(*object_, formatted("/{}", key)); }

bool Fields::has(std::string_view key) const {
  const Json& value = (*this)[key];
  return value.is_string() ? !text(key).empty() : !value.is_null();
}

bool Fields::flag(std::string_view key, bool fallback) const {
  if (!has(key)) return fallback;
  const Json& value = (*this)[key];
  if (!value.is_boolean()) refuse_field(key, "true or false", value);
  return value.get<bool>();
}

std::string Fields::text(std::string_view key) const { return (*this)[key].is_null() ? "" : required_text(key); }

std::string Fields::required_text(std::string_view key) const {
  const Json& value = (*this)[key];
  if (!value.is_string()) refuse_field(key, "a string", value);
  return value.get<std::string>();
}

std::optional<std::uint32_t> Fields::number(std::string_view key, Option::Range range) const {
  if (!has(key)) return std::nullopt;
  const Json& value = (*this)[key];
  // One that is too large for this type becomes negative, and no range takes that.
  const std::int64_t whole = value.is_number_integer() ? value.get<std::int64_t>() : -1;
  if (whole < range.least || whole > range.most)
    refuse_field(key, formatted("a whole number from {} to {}", range.least, range.most), value);
  return static_cast<std::uint32_t>(whole);
}

std::uint32_t Fields::required_number(std::string_view key) const {
  if (!has(key)) refuse_field(key, "a whole number", (*this)[key]);
  return *number(key);
}

std::optional<std::uint32_t> Fields::tick(std::string_view key) const {
  const Json& value = (*this)[key];
  if (!has(key) || !value.is_string()) return number(key, {0, UINT32_MAX});
  if (text(key) != "last") refuse_field(key, "a number or \"last\"", value);
  return UINT32_MAX;
}

const Json& Fields::list(std::string_view key) const {
  const Json& value = (*this)[key];
  if (!value.is_array() && !value.empty()) refuse_field(key, "an array", value);
  return value;
}

std::vector<Fields> Fields::objects(std::string_view key) const {
  std::vector<Fields> elements;
  for (const Json& element : list(key)) {
    if (!element.is_object()) refuse_field(key, "an array of objects", (*this)[key]);
    elements.emplace_back(element);
  }
  return elements;
}

std::vector<std::string> Fields::texts(std::string_view key) const {
  std::vector<std::string> elements;
  for (const Json& element : list(key)) {
    if (!element.is_string()) refuse_field(key, "an array of strings", (*this)[key]);
    elements.push_back(element.get<std::string>());
  }
  return elements;
}

}  // namespace gfc::dap
