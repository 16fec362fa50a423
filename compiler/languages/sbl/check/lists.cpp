// Checks the methods of a list, and `in`.

#include "languages/sbl/check/advice.h"
#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/syntax/spellings.h"

namespace gfc::sbl {
namespace {

void report_no_method(BodyChecker& body, Type type, Span name) {
  const Program& program = body.program;
  const std::string_view text = name.text();
  const bool is_list = program.tables.types.is_list(type);
  Diagnostic& diagnostic = body.report(codes::sbl::wrong_type, name, "{} has no `.{}(…)`{}", program.describe(type),
                                       excerpt(text), advice_for_member(program, type, text, true));
  if (is_list && is_among(text, {"add", "append", "push_back"})) diagnostic.guess("write `push`", name, "push");
}

/// For `alive`, or `Grunt.alive`. Absent for an expression of any other form.
std::optional<Span> group_name_in(BodyChecker& body, const syntax::Expression& written, const Monster& monster) {
  if (const auto* name = written.as<syntax::Name>())
    return monster.group_indices.contains(name->name.text()) || body.find(name->name.text()).item == nullptr
               ? std::optional(name->name)
               : std::nullopt;
  const auto* access = written.as<syntax::Access>();
  const auto* owner = access != nullptr && access->suffixes.size() == 1 ? access->base->as<syntax::Name>() : nullptr;
  if (owner == nullptr || access->suffixes.front().index) return std::nullopt;
  const Found<NamedType> type = find_type(body.site, owner->name.text());
  if (type.item == nullptr || type.item->monster == nullptr || !monster.is_a(*type.item->monster)) return std::nullopt;
  body.checker.choose(type, owner->name);
  return access->suffixes.front().field;
}

typed::Expression check_in_group(BodyChecker& body, typed::Expression state, const Monster& monster, Span name,
                                 Span span) {
  const auto group = monster.group_indices.find(name.text());
  if (group == monster.group_indices.end()) {
    if (monster.state_type.members.contains(name.text())) {
      body.report(codes::sbl::wrong_type, name, "`{0}` is a state, and not a group; write `state == {0}`", name.text());
    } else if (!monster.lacks_parent) {
      body.report_unknown("group", name, body.checker.diagnostics.candidates(monster.group_indices));
    }
    return error_with(std::move(state));
  }
  body.checker.refer(name, monster.groups[group->second].name);
  return {span, Type::boolean, typed::InGroup{Box(std::move(state)), group->second}};
}

}  // namespace

typed::Expression check_method(BodyChecker& body, const syntax::Method& method, Span span) {
  using Kind = typed::ListChange::Kind;
  static const std::map<std::string_view, Kind> kinds{
      {"push", Kind::push}, {"remove", Kind::remove}, {"clear", Kind::clear}};
  typed::Expression list = check_place(body, *method.receiver);
  if (list.is_error()) return list;
  const auto& [name, given] = method.call;
  const ir::Types& types = body.program.tables.types;
  if (!types.is_list(list.type) || !kinds.contains(name.text())) {
    report_no_method(body, list.type, name);
    return error_with(std::move(list));
  }
  const Kind kind = kinds.at(name.text());
  body.program.references.push_back({Reference::Kind::built_in_method, name});
  if (given.size() != (kind == Kind::clear ? 0 : 1) || (!given.empty() && !given.front().name.empty())) {
    body.report(codes::sbl::wrong_arguments, span, "this is called as `.{}({})`", name.text(),
                kind == Kind::push     ? "element"
                : kind == Kind::remove ? "index"
                                       : "");
    return error_with(std::move(list));
  }
  if (!body.is_run_time(name, formatted("`{}`", name.text())) || !require_mutable(body, list, method.receiver->span))
    return error_with(std::move(list));
  Box<typed::Expression> argument;
  if (kind != Kind::clear) {
    argument =
        Box(check_value(body, given.front().value, kind == Kind::push ? types[list.type].element : Type::integer));
    if (argument->is_error()) return error_with(std::move(list), std::move(*argument));
  }
  return {name, kind == Kind::push ? Type::boolean : Type::none,
          typed::ListChange{kind, Box(std::move(list)), std::move(argument)}};
}

typed::Expression check_membership(BodyChecker& body, typed::Expression left, const syntax::Link& link, Span span) {
  const Program& program = body.program;
  if (left.is_error()) return left;
  if (const auto owner = program.state_types.find(left.type); owner != program.state_types.end()) {
    if (const std::optional<Span> name = group_name_in(body, link.operand, *owner->second))
      return check_in_group(body, std::move(left), *owner->second, *name, link.op);
  }
  typed::Expression items = check_value(body, link.operand);
  if (items.is_error()) return error_with(std::move(left), std::move(items));
  const ir::Types& types = program.tables.types;
  if (!types.is_array(items.type) && !types.is_list(items.type)) {
    body.report(codes::sbl::wrong_type, link.operand.span, "`in` looks in an array, a list or a group, but this is {}",
                program.describe(items.type));
    return error_with(std::move(left), std::move(items));
  }
  const Type element = types[items.type].element;
  const bool are_entities = types[element].kind == SBL_ENTITY && types[left.type].kind == SBL_ENTITY;
  const Type wanted = are_entities ? Type::entity : program.converts(element, left.type) ? left.type : element;
  left = convert(body, std::move(left), wanted, span);
  if (left.is_error()) return error_with(std::move(left), std::move(items));
  return {link.op, Type::boolean, typed::Contains{Box(std::move(left)), Box(std::move(items))}};
}

}  // namespace gfc::sbl
