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

MapMistake must_be(const MapValue& value, const std::string& wanted) { return {value.place, "this must be " + wanted}; }

MapPlace place_of_name(const MapValue& part) { return part.name.empty() ? part.place : part.name_place; }

MapMistake given_twice(const MapValue& part) { return {place_of_name(part), "this is given twice"}; }

std::optional<double> decimal_in(std::string_view word) {
  std::istringstream stream{std::string(word)};
  stream.imbue(std::locale::classic());
  double number = 0;
  return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

std::optional<MapMistake> write_float(const MapValue& value, std::byte* place) {
  const std::optional<double> number = value.has_parts ? std::nullopt : decimal_in(value.word);
  if (!number || std::abs(*number) > std::numeric_limits<float>::max()) return must_be(value, "a number");
  poke(place, static_cast<float>(*number));
  return std::nullopt;
}

std::optional<MapMistake> write_int(const MapValue& value, std::uint32_t tick_rate, std::byte* place) {
  const std::string_view word = value.word;
  const std::size_t unit = word.ends_with("ms") ? 2 : word.ends_with('s') ? 1 : 0;
  std::optional<double> number = value.has_parts ? std::nullopt : decimal_in(word.substr(0, word.size() - unit));
  const bool is_negative_duration = number && unit != 0 && *number < 0;
  if (number && unit != 0 && !is_negative_duration) number = ticks_in(*number / (unit == 2 ? 1000 : 1), tick_rate);
  if (!number || is_negative_duration || *number != std::floor(*number) || *number < INT32_MIN || *number > INT32_MAX)
    return must_be(value, "a whole number, or a duration such as `0.5s`");
  poke(place, static_cast<std::int32_t>(*number));
  return std::nullopt;
}

std::optional<MapMistake> write_bool(const MapValue& value, std::byte* place) {
  if (value.has_parts || (value.word != "true" && value.word != "false")) return must_be(value, "`true` or `false`");
  poke(place, value.word == "true");
  return std::nullopt;
}

std::optional<MapMistake> write_entity(const MapParameters& writer, const MapValue& value, std::byte* place) {
  const bool is_letter = value.word.size() == 1 && value.word[0] >= 'A' && value.word[0] <= 'Z';
  if (value.has_parts || (!is_letter && value.word != "none" && value.word != "player"))
    return must_be(value, "`none`, `player`, or the letter of a monster on the map");
  if (value.word == "none") return std::nullopt;
  const OrMapMistake<sbl_entity> entity = writer.entity_named(value);
  if (const auto* mistake = std::get_if<MapMistake>(&entity)) return *mistake;
  poke(place, std::get<sbl_entity>(entity));
  return std::nullopt;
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

std::optional<MapMistake> write_index_of_name(const MapValue& value, const sbl_value_type& type, std::byte* place) {
  const std::vector<std::string_view> names(type.names, type.names + type.count);
  const bool is_text = type.kind == SBL_TEXT;
  const std::string name = is_text ? without_quotes(value.word) : value.word.substr(value.word.rfind('.') + 1);
  const auto found = std::ranges::find(names, name);
  if (found != names.end() && !value.has_parts && is_text == value.word.starts_with('"')) {
    poke(place, static_cast<std::int32_t>(found - names.begin()));
    return std::nullopt;
  }
  if (is_text) return must_be(value, "a text in quotes that the monsters' source has too");
  constexpr std::size_t most_named = 8;
  std::string members;
  for (const std::string_view member : std::span(names).first(std::min(names.size(), most_named)))
    members.append(members.empty() ? "`" : ", `").append(member).append("`");
  return must_be(value, "one of " + members + (names.size() > most_named ? " and so on" : ""));
}

std::optional<MapMistake> write_vector(const MapValue& value, const sbl_value_type& type, std::byte* place) {
  const bool is_flat = type.kind == SBL_VEC;
  if (value.word != (is_flat ? "vec" : "vec3") || value.parts.size() != type.size / sizeof(float))
    return must_be(value, is_flat ? "a vec, such as `vec(1.5, 2)`" : "a vec3, such as `vec3(1.5, 2, 0)`");
  for (std::size_t i = 0; i < value.parts.size(); ++i) {
    if (auto mistake = write_float(value.parts[i], place + i * sizeof(float))) return mistake;
  }
  return std::nullopt;
}

std::optional<MapMistake> write_struct(const MapParameters& writer, const MapValue& value, const sbl_value_type& type,
                                       std::byte* place) {
  if (value.word != type.name || !value.has_parts)
    return must_be(value, "written as `" + std::string(type.name) + "(…)`");
  std::memcpy(place, type.defaults, type.size);
  const std::span fields(type.fields, type.count);
  std::set<const void*> given;
  for (const MapValue& part : value.parts) {
    const auto field = part.name.empty() ? fields.begin() + std::min(std::ssize(given), std::ssize(fields))
                                         : std::ranges::find(fields, part.name, &sbl_variable::name);
    if (field == fields.end()) return MapMistake{place_of_name(part), '`' + value.word + "` has no such field"};
    if (!given.insert(&*field).second) return given_twice(part);
    std::memset(place + field->offset, 0, field->type->size);
    if (auto mistake = writer.write(part, *field->type, place + field->offset)) return mistake;
  }
  return std::nullopt;
}

std::optional<MapMistake> write_elements(const MapParameters& writer, const MapValue& value, const sbl_value_type& type,
                                         std::byte* place) {
  const bool is_list = type.kind == SBL_LIST;
  const std::size_t length = value.parts.size();
  if (value.word != "[" || (is_list ? length > type.count : length != type.count))
    return must_be(value, (is_list ? "at most " : "") + std::to_string(type.count) + " values in `[ ]`");
  if (is_list) poke(std::exchange(place, place + sizeof(std::int32_t)), static_cast<std::int32_t>(length));
  for (std::size_t i = 0; i < length; ++i) {
    if (auto mistake = writer.write(value.parts[i], *type.element, place + i * type.element->size)) return mistake;
  }
  return std::nullopt;
}

}  // namespace

std::optional<MapMistake> MapParameters::add(const MapValue& entry, ParameterValues& parameters) const {
  std::set<const void*> given;
  for (const MapValue& part : entry.parts) {
    if (part.name.empty()) return MapMistake{part.place, "a parameter is given by its name, as in `pace = 2`"};
    const sbl_parameter* parameter = parameters.find(part.name);
    if (parameter == nullptr)
      return MapMistake{part.name_place, '`' + entry.word + "` has no `param " + part.name + '`'};
    if (!given.insert(parameter).second) return given_twice(part);
    if (parameters.is_given(*parameter)) continue;
    if (auto mistake = write(part, *parameter->type, parameters.give(*parameter))) return mistake;
  }
  return std::nullopt;
}

std::optional<MapMistake> MapParameters::write(const MapValue& value, const sbl_value_type& type,
                                               std::byte* place) const {
  switch (type.kind) {
    case SBL_BOOL: return write_bool(value, place);
    case SBL_INT: return write_int(value, tick_rate, place);
    case SBL_FLOAT: return write_float(value, place);
    case SBL_ENTITY: return write_entity(*this, value, place);
    case SBL_VEC:
    case SBL_VEC3: return write_vector(value, type, place);
    case SBL_STRUCT: return write_struct(*this, value, type, place);
    case SBL_ARRAY:
    case SBL_LIST: return write_elements(*this, value, type, place);
    default: return write_index_of_name(value, type, place);
  }
}

}  // namespace gfc::runtime::sbl
