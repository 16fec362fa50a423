// Checks names that stand for values, with the indices and fields that follow them.

#include <algorithm>
#include <ranges>
#include <set>

#include "languages/sbl/check/advice.h"
#include "languages/sbl/check/body_checker.h"

namespace gfc::sbl {
namespace {

/// Whether the variable has a value by the time that this code runs. If not, it reports that.
bool is_ready(BodyChecker& body, const Symbol& variable, Span use) {
  using enum Checker::Progress;
  if (body.kind != CodeKind::constant && body.kind != CodeKind::initialiser) return true;
  if (body.kind == CodeKind::initialiser && !variable.is_extern()) {
    // One that overrides a parent's has its turn early, and may need what stands above it in its own monster.
    const Symbol& current = *body.defining;
    const bool stands_above = variable.site.author == current.site.author && variable.declaration < current.declaration;
    if (stands_above && body.checker.progress_of(variable) == waiting) {
      check_initialiser(body.checker, variable);
      if (body.short_circuit_depth > 0) body.prerequisites.push_back(&variable);
    }
    if (body.checker.progress_of(variable) == done) return true;
  }
  const std::string_view rule =
      body.kind == CodeKind::constant
          ? "only constants can be used here"
          : "a variable starts from constants, parameters, `id`, `random` and the variables above it";
  body.report(codes::sbl::not_constant, use, "`{}` has no value yet: {}", variable.name.text(), rule)
      .relate(variable.name, "it is declared here");
  return false;
}

typed::Expression check_symbol(BodyChecker& body, const Symbol& symbol, Span use) {
  body.program.uses.add(symbol.original().name);
  const bool has_value = symbol.kind == Symbol::Kind::constant ? body.checker.value_of(symbol, use).has_value()
                                                               : is_ready(body, symbol, use) && symbol.type;
  if (!has_value) return error_with();
  if (body.kind == CodeKind::test && symbol.kind == Symbol::Kind::extern_variable) {
    body.report(codes::sbl::misplaced, use, "each monster has its own `{0}`; say whose, as in `guard.{0}`",
                symbol.name.text());
    return error_with();
  }
  return {use, *symbol.type, typed::Variable{&symbol}};
}

/// For `calm` where `Mood.calm` is meant, and for `flee` in a test.
bool report_bare_member(BodyChecker& body, Span name) {
  Diagnostics& diagnostics = body.checker.diagnostics;
  if (!diagnostics.may_search() || may_also_declare(name.text(), body.site)) return false;
  std::set<std::string> meant;
  for (const FileScope* file : body.site.file->visible()) {
    diagnostics.note_search(file->types.size());
    for (const auto& [type_name, type] : file->types) {
      if (type->members.contains(name.text()) && (type->monster == nullptr || body.test() != nullptr))
        meant.insert(formatted("{}.{}", type_name, name.text()));
    }
  }
  if (meant.empty()) return false;
  body.report(codes::sbl::unknown_name, name, "there is no name `{}`; did you mean `{}`?", excerpt(name.text()),
              excerpt(*meant.begin()))
      .guess(formatted("write `{}`", *meant.begin()), name, *meant.begin());
  return true;
}

void report_no_value(BodyChecker& body, Span name) {
  if (name.text() == "state") {
    body.report(codes::sbl::misplaced, name, "only a monster has a `state`");
  } else if (body.monster() != nullptr && body.monster()->group_indices.contains(name.text())) {
    body.report(codes::sbl::wrong_type, name,
                "`{0}` is a group; to ask whether the monster is in it, write `state in {0}`", name.text());
  } else if (const auto usage = usage_of(body, name.text())) {
    body.report(codes::sbl::wrong_arguments, name, "`{}` is a function, called as `{}`", name.text(), *usage);
  } else if (!report_bare_member(body, name) && !report_foreign_value(body, name)) {
    std::vector<std::string> names = body.visible_values();
    names.insert(names.end(), {"none", "id", "self", "tick", "state", "true", "false", "wait", "break", "continue",
                               "return", "stop"});
    std::ranges::move(body.checker.type_names(body.site), std::back_inserter(names));
    body.report_unknown("name", name, names);
  }
}

bool declares_value(const syntax::Monster& monster, std::string_view name) {
  const auto has_the_name = [&](const syntax::Variable& each) { return each.name.text() == name; };
  return std::ranges::any_of(monster.variables, has_the_name) || std::ranges::any_of(monster.constants, has_the_name);
}

/// `Mood.calm`, or a state.
typed::Expression check_enum_member(BodyChecker& body, const NamedType& type, Span member) {
  if (const auto found = type.members.find(member.text()); found != type.members.end()) {
    body.checker.refer(member, type.member_names[found->second]);
    return {member, type.type, typed::Literal{Operand::constant(type.type, found->second)}};
  }
  if (type.monster != nullptr && declares_value(*type.monster->written, member.text())) {
    body.report(codes::sbl::unknown_name, member,
                "each `{0}` has its own `{1}`; say whose, through a `param` or a variable of the type `{0}`",
                type.name.text(), member.text());
  } else if (type.monster == nullptr || !type.monster->lacks_parent) {
    body.report_unknown(body.program.name_of(type.type), member, body.checker.diagnostics.candidates(type.members));
  }
  return error_with();
}

typed::Expression check_name(BodyChecker& body, Span name) {
  const std::string_view text = name.text();
  if (const Symbol* symbol = body.checker.choose(body.find(text), name)) return check_symbol(body, *symbol, name);

  const Monster* monster = body.monster();
  const bool is_state = monster != nullptr && monster->state_type.members.contains(text);
  if (is_state || text == "state") body.depend_on_states();
  if (is_state) return check_enum_member(body, monster->state_type, name);

  body.program.references.push_back({Reference::Kind::built_in_value, name});
  if (text == "none") return {name, Type::entity, typed::Literal{Operand::constant(Type::entity, 0)}};
  const std::optional<typed::Property> property = property_named(text, true);
  if (property && (property != typed::Property::state || monster != nullptr))
    return {name, type_of(*property, monster), *property};
  report_no_value(body, name);
  return error_with();
}

std::optional<typed::Step> check_field(BodyChecker& body, Type type, Span name) {
  const Program& program = body.program;
  if (const auto handle = program.handles.find(type); handle != program.handles.end())
    return check_member(body, *handle->second, name);
  const ir::Types& types = program.tables.types;
  std::vector<std::string> known, names;
  for (std::uint32_t i = 0; !types.is_list(type) && i < types[type].fields.size(); ++i) {
    const ir::TypeInfo::Field& field = types[type].fields[i];
    if (field.name == name.text()) {
      body.program.references.push_back(
          {field.span.empty() ? Reference::Kind::built_in_field : Reference::Kind::use, name, field.span});
      body.program.uses.add(field.span);
      return typed::Step{name, field.type, typed::Step::Field{i}};
    }
    known.push_back(formatted("`.{}`", names.emplace_back(field.name)));
  }
  constexpr std::size_t most_named = 8;
  std::string advice = advice_for_member(program, type, name.text(), false);
  if (advice.empty() && !known.empty()) advice = ", only " + listed_at_most(known, most_named);
  Diagnostic& diagnostic = body.report(codes::sbl::wrong_type, name, "{} has no `.{}`{}", program.describe(type),
                                       excerpt(name.text()), advice);
  if (types[type].kind == SBL_STRUCT) diagnostic.suggest_declared(names);
  return std::nullopt;
}

/// It is an int, or an enum that has a member for each element of an array.
typed::Expression check_index_value(BodyChecker& body, Type items, const syntax::Expression& written) {
  typed::Expression index = check_value(body, written);
  const ir::Types& types = body.program.tables.types;
  if (types[index.type].kind != SBL_ENUM || !types.is_array(items))
    return convert(body, std::move(index), Type::integer, written.span);
  const ir::TypeInfo& enumeration = types[index.type];
  if (enumeration.names.size() == types[items].length) return index;
  body.report(codes::sbl::wrong_type, written.span,
              "`{0}` has {1}, but this array has {2}; give it the length `len({0})`", enumeration.name,
              counted(enumeration.names.size(), "member"), counted(types[items].length, "element"));
  return error_with(std::move(index));
}

/// The index itself may have an error.
std::optional<typed::Step> check_index(BodyChecker& body, Type type, const syntax::Expression& index) {
  const ir::Types& types = body.program.tables.types;
  if (!types.is_array(type) && !types.is_list(type)) {
    body.report(codes::sbl::wrong_type, index.span, "only an array or a list can be indexed, not {}",
                body.program.describe(type));
    return std::nullopt;
  }
  const Type element = types[type].element;
  return typed::Step{index.span, element, typed::Step::Index{Box(check_index_value(body, type, index))}};
}

typed::Expression error_in_access(typed::Access access) {
  std::vector<typed::Expression> parts;
  parts.push_back(std::move(*access.base));
  for (typed::Step& step : access.steps) {
    if (auto* index = std::get_if<typed::Step::Index>(&step.form)) parts.push_back(std::move(*index->index));
  }
  return error_in(std::move(parts));
}

typed::Expression check_access(BodyChecker& body, const syntax::Access& written, Span span) {
  std::span suffixes = written.suffixes;
  const auto* head = written.base->as<syntax::Name>();
  const bool may_be_type = head != nullptr && body.find(head->name.text()).item == nullptr;
  const NamedType* named =
      may_be_type ? body.checker.choose(find_type(body.site, head->name.text()), head->name) : nullptr;
  const bool names_member = named != nullptr && named->constructor == nullptr && !suffixes.front().index;
  typed::Access access{
      Box(names_member ? check_enum_member(body, *named, suffixes.front().field) : check_place(body, *written.base))};
  if (access.base->is_error()) return std::move(*access.base);

  const auto* property = access.base->as<typed::Property>();
  const Span first = suffixes.front().field;
  if (property != nullptr && *property == typed::Property::self && !first.empty() &&
      find_value(body.site, first.text()).item != nullptr) {
    body.report(codes::sbl::wrong_type, first, "a monster's own `{0}` goes by its name alone, without `self.`",
                first.text())
        .guess("leave out `self.`", written.base->span.through(first), std::string(first.text()));
    return error_with();
  }
  Type type = access.base->type;
  for (const syntax::Suffix& suffix : suffixes.subspan(names_member ? 1 : 0)) {
    std::optional<typed::Step> step =
        suffix.index ? check_index(body, type, *suffix.index) : check_field(body, type, suffix.field);
    if (!step) return error_in_access(std::move(access));
    type = step->type;
    const auto* index = std::get_if<typed::Step::Index>(&access.steps.emplace_back(std::move(*step)).form);
    if (index != nullptr && index->index->is_error()) return error_in_access(std::move(access));
  }
  return {span, type, std::move(access)};
}

}  // namespace

typed::Expression check_place(BodyChecker& body, const syntax::Expression& written) {
  if (const auto* name = written.as<syntax::Name>()) return check_name(body, name->name);
  if (const auto* access = written.as<syntax::Access>()) return check_access(body, *access, written.span);
  return check_value(body, written);
}

const Symbol* symbol_of(const typed::Expression& place) {
  if (const auto* variable = place.as<typed::Variable>()) return variable->symbol;
  const auto* access = place.as<typed::Access>();
  if (access == nullptr) return nullptr;
  for (const typed::Step& step : std::views::reverse(access->steps)) {
    if (const auto* member = std::get_if<typed::Step::Member>(&step.form)) return member->symbol;
    if (std::holds_alternative<typed::Property>(step.form)) return nullptr;
  }
  return symbol_of(*access->base);
}

bool require_mutable(BodyChecker& body, const typed::Expression& place, Span span) {
  const Symbol* symbol = symbol_of(place);
  if (symbol != nullptr && symbol->is_mutable) return true;
  Diagnostic& diagnostic = body.report(codes::sbl::not_assignable, span, "`{}` cannot be changed; only a `var` can{}",
                                       excerpt(span.text()), advice_for_assignment(place, symbol));
  if (symbol == nullptr) return false;
  diagnostic.relate(symbol->name, "it is declared here");
  if (symbol->declaration != nullptr && symbol->declaration->keyword.text() == "let")
    diagnostic.guess("make it a `var`", symbol->declaration->keyword, "var");
  return false;
}

std::optional<typed::Property> property_named(std::string_view name, bool is_of_running_monster) {
  using enum typed::Property;
  if (name == "id") return id;
  if (name == "tick") return tick;
  if (name == "state") return state;
  if (name == "self" && is_of_running_monster) return self;
  if (name == "stopped" && !is_of_running_monster) return stopped;
  return std::nullopt;
}

Type type_of(typed::Property property, const Monster* monster) {
  switch (property) {
    case typed::Property::self: return Type::entity;
    case typed::Property::state: return monster->state_type.type;
    case typed::Property::stopped: return Type::boolean;
    default: return Type::integer;
  }
}

}  // namespace gfc::sbl
