#include "backends/c/data.h"

#include <algorithm>
#include <cmath>

#include <gfc/program.h>

#include "ir/abi/c_library.h"
#include "ir/abi/c_names.h"
#include "ir/abi/keys.h"
#include "ir/abi/logging.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {

CData::CData(const Module& flat) : flat_(flat) {
  for (const std::string_view name : runtime_externs) taken_.insert(extern_name(flat, name));
  if (!flat.program_name.empty()) {
    const ProgramNames program(flat);
    taken_.insert({program.descriptor, program.externs, program.externs_function});
  }
  for (const Extern& declared : flat.externs) taken_.insert(extern_name(flat, declared.name));
  for (const TypeInfo& type : flat.types.all()) {
    if (type.kind == SBL_STRUCT || type.kind == SBL_LIST) taken_.insert(record_name(type));
    if (type.kind != SBL_ENUM) continue;
    taken_.insert(enum_name(type));
    for (const std::string& member : type.names) taken_.insert(enumerator_name(type, member));
  }
  for (const Monster& monster : flat.monsters) {
    const EntryPoints entry(monster);
    taken_.insert({struct_name(monster), entry.init, entry.tick, entry.tick_all, entry.type});
    for (const Event& event : flat.events) taken_.insert(receiver_name(monster, event));
  }
  for (const std::string& kind : flat.spawned_kinds) taken_.insert(descriptor_name(kind));
  // A receiver's parameter must not hide what its body calls.
  for (const Event& event : flat.events) {
    for (std::string& name : parameter_names(names_in(event.parameters))) taken_.insert(std::move(name));
  }
  for (const std::string_view name : CHelpers::names()) helpers.rename(name, claim(std::string(name)));
  // A macro of ours must not have the name of a member.
  for (const Field& field : flat.fields) taken_.insert(member_name(field.name));
  for (const TypeInfo& type : flat.types.all()) {
    for (const TypeInfo::Field& field : type.fields) taken_.insert(member_name(field.name));
  }
}

std::string CData::claim(std::string wanted) {
  std::ranges::replace_if(
      wanted, [](char c) { return std::string_view(".[]; ").find(c) != std::string_view::npos; }, '_');
  std::string name = wanted;
  while (is_reserved_in_c(name) || is_library_global(name) || !taken_.insert(name).second)
    name = formatted("{}_{}x", wanted, taken_.size() + name.size());
  return name;
}

std::string CData::local_name(std::string_view written, LocalId id) const {
  std::string name = written.empty() || written[0] == '_' ? formatted("t{}", id) : formatted("{}_{}", written, id);
  while (taken_.contains(name) || is_library_macro(name)) name += '_';
  return name;
}

std::string CData::scalar(const Operand& constant) {
  const TypeInfo& type = flat_.types[constant.type];
  switch (type.kind) {
    case SBL_BOOL: return constant.bits != 0 ? "true" : "false";
    case SBL_ENUM:
      return constant.bits < type.count() ? enumerator_name(type, type.names[constant.bits])
                                          : std::to_string(constant.bits);
    case SBL_ENTITY: return formatted("{}u", constant.bits);
    case SBL_FLOAT: {
      const float number = constant.as_real();
      if (!std::isfinite(number)) return helpers.call("float_of_bits", formatted("0x{:08X}", constant.bits));
      // Without the cast, C may keep the digits to more than a float's precision.
      const bool is_exact = std::abs(number) < 1024 && number * 8 == std::trunc(number * 8);
      return (is_exact ? "" : "(float)") + c_float(number);
    }
    default: return constant.as_integer() == INT32_MIN ? "INT32_MIN" : std::to_string(constant.as_integer());
  }
}

std::string CData::initialiser(const Operand& constant) {
  if (constant.type == Type::real) return c_float(constant.as_real());
  if (!flat_.types.is_aggregate(constant.type)) return scalar(constant);
  std::vector<std::string> elements;
  const std::vector<Operand>& parts = flat_.aggregates[constant.bits];
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    elements.push_back(initialiser(parts[i]));
    if (flat_.types.is_record(constant.type) && flat_.types.padding_after(constant.type, i) != 0)
      elements.emplace_back("{0}");
  }
  return '{' + joined(elements, ", ") + '}';
}

std::string CData::aggregate(const Operand& constant) {
  std::string& known = aggregates_[constant.bits];
  if (!known.empty()) return known;
  known = claim(formatted("constant{}", aggregates_.size()));
  bool has_literal = true;
  flat_.for_each_scalar(constant, [&](std::uint32_t /*offset*/, Operand each) {
    has_literal = has_literal && (each.type != Type::real || std::isfinite(each.as_real()));
  });
  if (!has_literal) return known = define_by_bits(constant, known);
  text_ +=
      formatted("static const {} = {};\n", c_declaration(flat_.types, constant.type, known), initialiser(constant));
  return known;
}

std::string CData::define_by_bits(const Operand& constant, const std::string& name) {
  constexpr std::uint32_t word = sizeof(std::uint32_t);
  std::vector<std::string> words(flat_.types[constant.type].size / word);
  flat_.for_each_scalar(constant, [&](std::uint32_t offset, Operand each) {
    std::string& text = words[offset / word];
    text += each.type == Type::boolean
                ? formatted("{}.bytes[{}] = {}", text.empty() ? "" : ", ", offset % word, each.bits)
                : formatted("0x{:08X}", each.bits);
  });
  text_ += formatted(
      "static const union {{ union {{ uint32_t bits; uint8_t bytes[4]; }} words[{}]; {}; }} {} = {{{{{{{}}}}}}};\n",
      words.size(), c_declaration(flat_.types, constant.type, "value"), name, joined(words, "}, {"));
  return name + ".value";
}

std::string CData::address_of(const Operand& constant) {
  if (!constant.is_constant()) return "NULL";
  if (flat_.types.is_aggregate(constant.type)) return '&' + aggregate(constant);
  const bool is_bool = constant.type == Type::boolean;
  const std::string name = claim("default_value");
  text_ +=
      constant.type == Type::real
          ? formatted("static const union {{ uint32_t bits; float value; }} {} = {{0x{:08X}}};\n", name, constant.bits)
          : formatted("static const {} {} = {}u;\n", is_bool ? "bool" : "uint32_t", name, constant.bits);
  return '&' + name;
}

std::string CData::string(std::string_view text) {
  constexpr std::size_t longest_literal = 4095;
  if (text.size() <= longest_literal) return c_string(text);
  return define_array("char", "long_text", {formatted("'{}', 0", joined(escaped_characters(text), "', '"))});
}

std::string CData::define_array(std::string_view type, std::string name, const std::vector<std::string>& elements) {
  if (elements.empty()) return "NULL";
  name = claim(std::move(name));
  text_ += formatted("static const {} {}[] = {{\n  {},\n}};\n", type, name, joined(elements, ",\n  "));
  return name;
}

std::string CData::define_bytes(std::string name, std::string_view bytes) {
  constexpr std::size_t bytes_on_a_line = 32;
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string& line = i % bytes_on_a_line == 0 ? lines.emplace_back() : lines.back() += ',';
    line += std::to_string(static_cast<unsigned char>(bytes[i]));
  }
  return define_array("uint8_t", std::move(name), lines);
}

std::string CData::names_of(Type type) {
  std::string& known = names_[type];
  if (!known.empty()) return known;
  std::vector<std::string> names;
  for (const std::string& name : flat_.types[type].names) names.push_back(string(name));
  return known = define_array("char *const", "names_of_" + flat_.types[type].name, names);
}

std::string CData::define_variables(std::string name, const auto& fields) {
  std::vector<std::string> variables;
  for (const auto& field : fields) {
    const std::string text = string(field.name);
    variables.push_back(formatted("{{{}, {}, {}}}", text, descriptor_of(field.type), field.offset));
  }
  return define_array("sbl_variable", std::move(name), variables);
}

std::string CData::descriptor_of(Type type) {
  static const std::map<sbl_kind, std::string_view> kinds{
      {SBL_BOOL, "BOOL"},     {SBL_INT, "INT"},       {SBL_FLOAT, "FLOAT"}, {SBL_VEC, "VEC"},
      {SBL_ENTITY, "ENTITY"}, {SBL_TEXT, "TEXT"},     {SBL_ENUM, "ENUM"},   {SBL_ARRAY, "ARRAY"},
      {SBL_VEC3, "VEC3"},     {SBL_STRUCT, "STRUCT"}, {SBL_LIST, "LIST"}};
  if (const auto known = descriptors_.find(type); known != descriptors_.end()) return known->second;
  const TypeInfo& info = flat_.types[type];
  const std::string element = info.kind == SBL_ARRAY || info.kind == SBL_LIST ? descriptor_of(info.element) : "NULL";
  const std::string names = names_of(type);
  std::vector<std::string> of_struct(3, "NULL");
  if (info.kind == SBL_STRUCT)
    of_struct = {string(info.name), define_variables("fields_of_" + info.name, info.fields),
                 address_of(flat_.defaults.at(type))};
  const std::string name = claim("type_" + info.name);
  text_ += formatted("static const sbl_value_type {} = {{SBL_{}, {}, {}, {}, {}, {}}};\n", name, kinds.at(info.kind),
                     info.size, info.count(), element, names, joined(of_struct, ", "));
  return descriptors_[type] = '&' + name;
}

std::string CData::events() {
  if (!events_.empty()) return events_;
  std::vector<std::string> all;
  for (const Event& event : flat_.events) {
    const std::string parameters = define_variables("parameters_of_" + event.name, event.parameters);
    all.push_back(formatted("{{{}, {}, {}, {}, {}}}", string(event.name), parameters, event.parameters.size(),
                            event.size, all.size()));
  }
  return events_ = define_array("struct sbl_event", "all_events", all);
}

std::string CData::extern_function(const Extern& declared) {
  // Without a prefix, an extern can have the name of a variable that every function has, and needs a second name.
  static const std::set<std::string_view> variables{"arguments", "base", "call", "frame", "host", "self", "values"};
  std::string name = extern_name(flat_, declared.name);
  if (!variables.contains(name)) return name;
  std::string& pointer = hidden_externs_[name];
  if (pointer.empty()) {
    pointer = claim("extern_" + name);
    text_ += formatted("static {} = {};\n", extern_prototype(flat_.types, declared, "(*const " + pointer + ')'), name);
  }
  return pointer;
}

std::string CData::traps() {
  if (!traps_.empty()) return traps_;
  std::vector<std::string> sites;
  for (const TrapSite& site : flat_.traps) {
    const auto [line, column] = site.span.start();
    sites.push_back(formatted("{{{}, {}, {}, {}}}", string(describe(site.reason)), string(site.file()), line, column));
  }
  return traps_ = define_array("sbl_trap", "all_traps", sites);
}

std::string CData::shared_field(FieldId id) {
  std::string& known = shared_fields_[id];
  if (!known.empty()) return known;
  const Field& field = flat_.fields[id];
  known = claim("self_" + field.name);
  text_ += formatted("#define {} (*({})(void *)((char *)base + {}))\n", known,
                     c_declaration(flat_.types, field.type, "*"), field.offset);
  return known;
}

std::string CData::define_parameters(const Monster& monster) {
  std::vector<std::string> all;
  for (const Field& field : flat_.parameters_of(monster)) {
    const std::vector<std::string> pointers{string(field.name), descriptor_of(field.type),
                                            address_of(field.default_value), string(field.comment)};
    all.push_back(formatted("{{{}, {}, {}}}", joined(pointers, ", "), field.offset,
                            flat_.fields[*monster.given].offset + all.size()));
  }
  return define_array("struct sbl_parameter", "parameters_of_" + monster.name, all);
}

std::string CData::define_type(const Monster& monster, const std::vector<std::string>& entry_points) {
  const std::vector<Field> fields = flat_.variables_of(monster);
  // One at a time, so that their definitions come in the same order from every compiler.
  const std::string name = string(monster.name), states = descriptor_of(monster.state_type),
                    texts = descriptor_of(Type::text),
                    variables = define_variables("variables_of_" + monster.name, fields), all_traps = traps(),
                    all_events = events(), schema = define_bytes("schema_of_" + monster.name, monster.schema);
  std::vector<std::string> keys;
  for (const std::uint32_t key : keys_of(flat_, monster)) keys.push_back(formatted("0x{:08X}", key));
  const std::string parameters = define_parameters(monster),
                    all_keys = define_array("uint32_t", "keys_of_" + monster.name, keys);
  return formatted(
      "const sbl_type {} = {{\n  {}, {}, {},\n  {}, {}, {},\n  {}, {}, {}, {}, {}, {},\n"
      "  SBL_BIG_ENDIAN ? UINT64_C(0x{:016X}) : UINT64_C(0x{:016X}),\n  {}, {}, {}, {},\n  {}, {},\n  {}, {}, {}, {}, "
      "{}, NULL, NULL, NULL,\n}};\n\n",
      EntryPoints(monster).type, SBL_TYPE_VERSION, monster.size, name, entry_points[0], entry_points[1],
      entry_points[2], states, texts, variables, all_traps, fields.size(), flat_.traps.size(),
      monster.layout_hash_for(std::endian::big), monster.layout_hash_for(std::endian::little), entry_points[3],
      entry_points[4], all_events, flat_.events.size(), monster.schema.size(), schema, entry_points[5], parameters,
      all_keys, flat_.parameters_of(monster).size(), monster.ancestors.size() + 1);
}

std::string CData::define_program() {
  std::vector<std::string> types;
  types.reserve(flat_.monsters.size());
  for (const Monster& monster : flat_.monsters) types.push_back('&' + EntryPoints(monster).type);
  const std::string all_types = define_array("sbl_type *const", "all_types", types), all_events = events();
  const std::string& sources = flat_.recorded_sources;
  const std::string log_variable = sources.empty() ? "NULL" : '&' + log().variable;
  return formatted("const sbl_program {} = {{{}, {}, {}, {}, {}, {}, NULL, {}, {}, {}}};\n",
                   ProgramNames(flat_).descriptor, SBL_PROGRAM_VERSION, flat_.tick_rate, all_types, all_events,
                   types.size(), flat_.events.size(), log_variable, define_bytes("recorded_sources", sources),
                   sources.size());
}

const CData::LogNames& CData::log() {
  if (!log_.variable.empty()) return log_;
  require_room_to_log(flat_);
  log_ = {claim("log_call"), claim("game_side"),   claim("as_it_was"),
          claim("answer"),   claim("before_call"), claim("after_call")};
  const auto [offset, size] = extern_bytes_of(flat_);
  text_ += formatted(
      R"(/* A world that records this program is told of each call of the game, and of what the call has changed. */
static void (*{0})(sbl_monster *, bool, uint32_t, const sbl_value_type *, const void *);

typedef struct {{
  sbl_entity entity;
  unsigned char variables[{5} + 1];
}} {1};

SBL_INLINE void {2}({1} *copy, const sbl_monster *base) {{
  copy->entity = base->entity;
  memcpy(copy->variables, (const char *)base + {4}, {5});
}}

SBL_INLINE void {3}(const {1} *copy, sbl_monster *base, uint32_t word, const sbl_value_type *type, const void *value) {{
  if ({0} == NULL) return;
  {0}(base, copy->entity != base->entity || memcmp(copy->variables, (const char *)base + {4}, {5}) != 0, word, type, value);
}}

)",
      log_.variable, log_.copy_type, log_.before, log_.after, offset, size);
  return log_;
}

}  // namespace gfc::ir
