#include <algorithm>
#include <cmath>
#include <locale>
#include <set>
#include <sstream>

#include <gfc/detail/values.h>
#include <gfc/durations.h>
#include <gfc/map_parameters.h>

namespace gfc::runtime::sbl {
namespace {

[[noreturn]] void refuse_value(const MapValue& value, const std::string& wanted) {
  throw MapError(value.place, "this must be " + wanted);
}

std::optional<double> decimal_in(std::string_view word) {
  std::istringstream stream{std::string(word)};
  stream.imbue(std::locale::classic());
  double number = 0;
  return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

float float_in(const MapValue& value) {
  const std::optional<double> number = value.has_parts ? std::nullopt : decimal_in(value.word);
  if (!number || std::abs(*number) > std::numeric_limits<float>::max()) refuse_value(value, "a number");
  return static_cast<float>(*number);
}

std::int32_t int_in(const MapValue& value, std::uint32_t tick_rate) {
  const std::string_view word = value.word;
  const std::size_t unit = word.ends_with("ms") ? 2 : word.ends_with('s') ? 1 : 0;
  std::optional<double> number = value.has_parts ? std::nullopt : decimal_in(word.substr(0, word.size() - unit));
  const bool is_negative_duration = number && unit != 0 && *number < 0;
  if (number && unit != 0 && !is_negative_duration) number = ticks_in(*number / (unit == 2 ? 1000 : 1), tick_rate);
  if (!number || is_negative_duration || *number != std::floor(*number) || *number < INT32_MIN || *number > INT32_MAX)
    refuse_value(value, "a whole number, or a duration such as `0.5s`");
  return static_cast<std::int32_t>(*number);
}

std::string without_quotes(std::string_view literal) {
  std::string text;
  for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
    const bool is_escape = literal[i] == '\\' && std::string_view("nt\\\"").find(literal[i + 1]) != std::string::npos;
    const char next = literal[is_escape ? ++i : i];
    text += is_escape && next == 'n' ? '\n' : is_escape && next == 't' ? '\t' : next;
  }
  return text;
}

std::int32_t index_of_name(const MapValue& value, const sbl_value_type& type) {
  const Texts names = texts_in(&type);
  const bool is_text = type.kind == SBL_TEXT;
  const std::string name = is_text ? without_quotes(value.word) : value.word.substr(value.word.rfind('.') + 1);
  const auto found = std::ranges::find(names, name);
  if (found != names.end() && !value.has_parts && is_text == value.word.starts_with('"'))
    return static_cast<std::int32_t>(found - names.begin());
  if (is_text) refuse_value(value, "a text in quotes that the monsters' source has too");
  constexpr std::size_t most_named = 8;
  std::string members;
  for (const std::string_view member : std::span(names).first(std::min(names.size(), most_named)))
    members.append(members.empty() ? "`" : ", `").append(member).append("`");
  refuse_value(value, "one of " + members + (names.size() > most_named ? " and so on" : ""));
}

void write_vector(const MapValue& value, const sbl_value_type& type, std::byte* place) {
  const bool is_flat = type.kind == SBL_VEC;
  if (value.word != (is_flat ? "vec" : "vec3") || value.parts.size() != type.size / sizeof(float))
    refuse_value(value, is_flat ? "a vec, such as `vec(1.5, 2)`" : "a vec3, such as `vec3(1.5, 2, 0)`");
  for (std::size_t i = 0; i < value.parts.size(); ++i) poke(place + i * sizeof(float), float_in(value.parts[i]));
}

void require_once(const MapValue& part, const void* target, std::set<const void*>& given) {
  if (!given.insert(target).second)
    throw MapError(part.name.empty() ? part.place : part.name_place, "this is given twice");
}

void write_struct(const MapParameters& writer, const MapValue& value, const sbl_value_type& type, std::byte* place) {
  if (value.word != type.name || !value.has_parts)
    refuse_value(value, "written as `" + std::string(type.name) + "(…)`");
  std::memcpy(place, type.defaults, type.size);
  const std::span fields(type.fields, type.count);
  std::set<const void*> given;
  for (const MapValue& part : value.parts) {
    const auto field = part.name.empty() ? fields.begin() + std::min(std::ssize(given), std::ssize(fields))
                                         : std::ranges::find(fields, part.name, &sbl_variable::name);
    if (field == fields.end())
      throw MapError(part.name.empty() ? part.place : part.name_place, '`' + value.word + "` has no such field");
    require_once(part, &*field, given);
    std::memset(place + field->offset, 0, field->type->size);
    writer.write(part, *field->type, place + field->offset);
  }
}

void write_elements(const MapParameters& writer, const MapValue& value, const sbl_value_type& type, std::byte* place) {
  const bool is_list = type.kind == SBL_LIST;
  const std::size_t length = value.parts.size();
  if (value.word != "[" || (is_list ? length > type.count : length != type.count))
    refuse_value(value, (is_list ? "at most " : "") + std::to_string(type.count) + " values in `[ ]`");
  if (is_list) poke(std::exchange(place, place + sizeof(std::int32_t)), static_cast<std::int32_t>(length));
  for (std::size_t i = 0; i < length; ++i) writer.write(value.parts[i], *type.element, place + i * type.element->size);
}

}  // namespace

void MapParameters::add(const MapValue& entry, ParameterValues& parameters) const {
  std::set<const void*> given;
  for (const MapValue& part : entry.parts) {
    if (part.name.empty()) throw MapError(part.place, "a parameter is given by its name, as in `pace = 2`");
    const sbl_parameter* parameter = parameters.find(part.name);
    if (parameter == nullptr) throw MapError(part.name_place, '`' + entry.word + "` has no `param " + part.name + '`');
    require_once(part, parameter, given);
    if (!parameters.is_given(*parameter)) write(part, *parameter->type, parameters.give(*parameter));
  }
}

void MapParameters::write(const MapValue& value, const sbl_value_type& type, std::byte* place) const {
  switch (type.kind) {
    case SBL_BOOL:
      if (value.has_parts || (value.word != "true" && value.word != "false")) refuse_value(value, "`true` or `false`");
      return poke(place, value.word == "true");
    case SBL_INT: return poke(place, int_in(value, tick_rate));
    case SBL_FLOAT: return poke(place, float_in(value));
    case SBL_ENTITY: {
      const bool is_letter = value.word.size() == 1 && value.word[0] >= 'A' && value.word[0] <= 'Z';
      if (value.has_parts || (!is_letter && value.word != "none" && value.word != "player"))
        refuse_value(value, "`none`, `player`, or the letter of a monster on the map");
      return poke(place, value.word == "none" ? 0 : entity_named(value));
    }
    case SBL_VEC:
    case SBL_VEC3: return write_vector(value, type, place);
    case SBL_STRUCT: return write_struct(*this, value, type, place);
    case SBL_ARRAY:
    case SBL_LIST: return write_elements(*this, value, type, place);
    default: return poke(place, index_of_name(value, type));
  }
}

}  // namespace gfc::runtime::sbl
