#include "languages/sbl/typed/program.h"

#include <algorithm>

#include "support/text.h"

namespace gfc::sbl {

Program::Program(std::vector<Source> all_sources, std::int64_t ticks_a_second)
    : sources(std::move(all_sources)), tick_rate(ticks_a_second), files(file_scopes(sources, declarers)) {}

std::string Program::describe(Type type) const {
  if (type == Type::none) return "nothing";
  if (tables.types.is_array(type)) return formatted("an array `{}`", excerpt(name_of(type)));
  if (tables.types.is_list(type)) return formatted("a list `{}`", excerpt(name_of(type)));
  return type > Type::text ? formatted("a `{}`", excerpt(name_of(type))) : with_article(name_of(type));
}

bool Program::widens(Type from, Type to) const {
  if (to == Type::entity) return handles.contains(from);
  if (handles.contains(to)) return handles.contains(from) && handles.at(from)->is_a(*handles.at(to));
  const auto heir = state_types.find(to);
  if (heir == state_types.end()) return false;
  return std::ranges::any_of(heir->second->lineage(),
                             [&](const Monster* each) { return each->state_type.type == from; });
}

bool Program::converts(Type from, Type to) const {
  if (from == to || (from == Type::integer && to == Type::real) || widens(from, to)) return true;
  const ir::Types& types = tables.types;
  return types.is_list(to) && (types.is_list(from) || types.is_array(from)) && types[from].length <= types[to].length &&
         converts(types[from].element, types[to].element);
}

Vantage Program::vantage_at(Span place, const Monster* heir) const {
  const auto is_inside = [&](Span span) {
    return span.file == place.file && span.begin < place.begin && place.begin < span.end;
  };
  // A guard's condition stands before its braces.
  const auto is_around = [&](const Body& body) {
    if (body.kind != CodeKind::guard) return is_inside(body.extent);
    const Span heading = body.statements.front().start;
    return is_inside(heading.through(body.extent)) || heading.at_start() == place.at_start();
  };
  const auto file = std::ranges::find(files, place.file, [](const FileScope& each) { return each.source->file; });
  Vantage vantage{{file != files.end() ? &*file : &main_file()}};
  for (const Monster* monster : parents_first) {
    if (is_inside(monster->written->extent)) vantage.site = {monster->file, monster, monster};
  }
  // An heir's own version of a body comes after the original.
  for (const Body& body : bodies) {
    const bool is_innermost = vantage.body == nullptr || body.extent.begin >= vantage.body->extent.begin;
    if (is_around(body) && is_innermost && (!body.site.is_inherited() || body.site.owner == heir)) vantage.body = &body;
  }
  if (vantage.body != nullptr) vantage.site = vantage.body->site;
  if (heir != nullptr && vantage.site.owner != nullptr && heir->is_a(*vantage.site.owner)) vantage.site.owner = heir;
  if (vantage.body == nullptr) return vantage;
  if (vantage.body->state != nullptr) vantage.locals = vantage.body->state->arguments;
  for (const Symbol* local : vantage.body->locals) {
    if (is_inside(local->scope)) vantage.locals.push_back(local);
  }
  return vantage;
}

const std::map<std::string_view, Type>& built_in_types() {
  static const std::map<std::string_view, Type> types{
      {"bool", Type::boolean},  {"int", Type::integer}, {"float", Type::real},  {"vec", Type::vector},
      {"entity", Type::entity}, {"text", Type::text},   {"vec3", Type::vector3}};
  return types;
}

std::optional<Type> built_in_type(std::string_view name) {
  const auto found = built_in_types().find(name);
  return found == built_in_types().end() ? std::nullopt : std::optional(found->second);
}

}  // namespace gfc::sbl
