#include "languages/sbl/typed/program.h"

#include <algorithm>

#include "support/text.h"

namespace gfc::sbl {

Program::Program(std::vector<Source> all_sources, std::int64_t ticks_a_second)
    : sources(std::move(all_sources)), tick_rate(ticks_a_second), files(file_scopes(sources, declarers)) {}

std::string Program::describe(Type type) const {
  if (type == Type::none) return "nothing";
  if (tables.types.is_array(type)) return formatted("an array `{}`", excerpt(name_of(type)));
  return type > Type::text ? formatted("a `{}`", excerpt(name_of(type))) : with_article(name_of(type));
}

bool Program::widens(Type from, Type to) const {
  if (to == Type::entity) return handles.contains(from);
  const auto heir = state_types.find(to);
  if (heir == state_types.end()) return false;
  return std::ranges::any_of(heir->second->lineage(),
                             [&](const Monster* each) { return each->state_type.type == from; });
}

Vantage Program::vantage_at(std::uint32_t offset) const {
  const auto is_inside = [&](Span span) {
    return span.file == sources.back().file && span.begin < offset && offset < span.end;
  };
  Vantage vantage{{&main_file()}};
  for (const Monster* monster : parents_first) {
    if (is_inside(monster->written->extent)) vantage.site = {monster->file, monster, monster};
  }
  for (const Body& body : bodies) {
    const bool is_innermost = vantage.body == nullptr || body.extent.begin > vantage.body->extent.begin;
    if (is_inside(body.extent) && is_innermost && !body.site.is_inherited()) vantage.body = &body;
  }
  if (vantage.body == nullptr) return vantage;
  vantage.site = vantage.body->site;
  for (const Symbol* local : vantage.body->locals) {
    if (is_inside(local->scope)) vantage.locals.push_back(local);
  }
  return vantage;
}

const std::map<std::string_view, Type>& built_in_types() {
  static const std::map<std::string_view, Type> types{{"bool", Type::boolean},  {"int", Type::integer},
                                                      {"float", Type::real},    {"vec", Type::vector},
                                                      {"entity", Type::entity}, {"text", Type::text}};
  return types;
}

std::optional<Type> built_in_type(std::string_view name) {
  const auto found = built_in_types().find(name);
  return found == built_in_types().end() ? std::nullopt : std::optional(found->second);
}

}  // namespace gfc::sbl
