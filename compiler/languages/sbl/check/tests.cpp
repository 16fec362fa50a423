#include "languages/sbl/check/tests.h"

#include <algorithm>

#include "languages/sbl/check/bodies.h"
#include "languages/sbl/check/operators.h"
#include "languages/sbl/check/stand_ins.h"
#include "languages/sbl/check/statements.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using ir::Op;
using syntax::Expression;

bool is_in_test(Body& body, Span span, std::string_view word) {
  if (body.test() == nullptr) body.report(codes::sbl::misplaced, span, "`{}` belongs in a `test`", word);
  return body.test() != nullptr;
}

ir::ExternId spawn_extern(ir::Module& module) {
  if (module.externs.empty() || module.externs.back().name != Test::spawn_extern) {
    module.externs.push_back({.name = std::string(Test::spawn_extern),
                              .parameters = {{Type::integer, "kind"}},
                              .result = Type::entity,
                              .is_built_in = true});
  }
  return static_cast<ir::ExternId>(module.externs.size() - 1);
}

void report_no_member(Body& body, const MemberScope& monster, const syntax::Word& member,
                      std::vector<std::string> names) {
  const ir::Module& module = body.program.module;
  Diagnostics& diagnostics = body.program.diagnostics;
  if (monster.lacks_parent) return;
  if (diagnostics.may_search()) {
    std::ranges::move(diagnostics.candidates(monster.values), std::back_inserter(names));
    diagnostics.note_search(module.extern_variables.size());
    for (const ir::FieldId id : module.extern_variables) names.push_back(module.fields[id].name);
  }
  body.report_unknown(formatted("variable of `{}` named", monster.written->name.text), member, names);
}

/// Of the first `count` operands, if the expression is a chain. Each side of an `and` is expected on its own.
void expect(Body& body, const Expression& condition, std::size_t count) {
  const bool is_chain = condition.kind == Expression::Kind::chain;
  const auto mark_before = [&](std::size_t operand) { return operand > 0 ? condition.marks[operand - 1].text : ""; };
  const auto expect_all_of = [&](const Expression& operand) { expect(body, operand, operand.operands.size()); };
  if (is_chain && mark_before(count - 1) == "and") {
    std::size_t first = count - 1;
    while (mark_before(first - 1) == "and") --first;
    first == 1 ? expect_all_of(condition.operands[0]) : expect(body, condition, first);
    for (std::size_t i = first; i < count; ++i) expect_all_of(condition.operands[i]);
    return;
  }
  const Span span = is_chain ? condition.operands[0].span.through(condition.operands[count - 1].span) : condition.span;
  Expressions expressions(body);
  std::vector<Operand> sides;
  Value holds;
  if (is_chain && is_comparison(mark_before(count - 1)) && !is_comparison(mark_before(count - 2))) {
    const Value left = expressions.chain(condition, count - 1),
                right = expressions.value(condition.operands[count - 1]);
    holds = apply_binary(body, condition.marks[count - 2], left, right);
    if (holds) sides = {*left, *right};
  } else {
    holds = convert(body, is_chain ? expressions.chain(condition, count) : expressions.value(condition), Type::boolean,
                    span);
  }
  if (!holds) return;
  body.out.at(span);
  // What follows an `expect false` is still to be lowered, and is no news.
  const Operand fails = body.out.local({Type::boolean});
  body.out.emit({Op::bit_xor, fails, {*holds, Operand::boolean(true)}});
  body.out.when(fails, [&] {
    body.out.note({ir::Note::Kind::failure, span,
                   sides.empty() ? "this is false" : "this is false: the left side is {}, and the right side is {}"},
                  sides);
    body.out.emit({Op::stop});
  });
}

}  // namespace

void lower_test(Program& program, const syntax::Test& written, FileScope& file, Test& test) {
  ir::Module& module = program.module;
  test.name = written.name;
  test.span = written.span;
  test.monster = module.monsters.size();
  MemberScope& scope = program.monsters.emplace_back();
  scope.monster = test.monster;
  scope.file = &file;
  scope.test = &test;
  const Site site{&file, &scope, &scope};
  const std::string name = formatted("test.{}", test.monster);
  module.monsters.push_back({name, written.span, module.types.add_enum(name + ".state", {"testing"}, written.span)});

  for (const syntax::Function& each : written.functions) declare_test_function(program, each, site);

  ir::Monster& monster = module.monsters.back();
  Body(program, site, Body::Kind::initialiser, name + ".variables", written.span)
      .finish(monster.initialise = module.add_function({}));
  Body body(program, site, Body::Kind::test, name + ".body", written.span);
  Statements(body).block(written.body);
  monster.states.push_back({"testing", true, module.add_function({})});
  body.finish(monster.states.back().body);
  module.functions[monster.states.back().body].is_test = true;
  write_functions(program);
}

void declare_test_variable(Body& body, const syntax::Variable& written, std::optional<Type> type, Value value) {
  Program& program = body.program;
  Symbol& symbol = program.symbols.emplace_back(Symbol{.kind = Symbol::Kind::variable,
                                                       .declaration = &written,
                                                       .name = written.name,
                                                       .is_mutable = written.keyword.text == "var",
                                                       .site = body.site});
  const auto [first, is_new] = body.site.owner->values.emplace(written.name.text, &symbol);
  if (!is_new) program.report_duplicate(written.name, first->second->name.span);
  if (!type) return;
  if (!symbol.is_mutable && value && value->is_constant()) {
    symbol.value = value;
    return;
  }
  std::vector<ir::FieldId>& fields = program.module.monsters[body.site.owner->monster].variables;
  fields.push_back(program.module.add_field({std::string(written.name.text), *type, written.name.span}));
  symbol.value = program.module.field(fields.back());
  body.out.at(written.name.span);
  if (value) body.out.store({*symbol.value}, *value);
}

Value lower_spawn(Body& body, const Expression& spawn) {
  MemberScope* monster =
      is_in_test(body, spawn.span, "spawn") ? body.program.find_monster(spawn.word, body.site) : nullptr;
  if (monster == nullptr) return std::nullopt;
  std::vector<std::pair<Operand, Operand>> settings;
  std::map<std::string_view, Span> given;
  for (std::size_t i = 0; i < spawn.marks.size(); ++i) {
    const syntax::Word& name = spawn.marks[i];
    const Symbol* variable = find_member(*monster, name.text);
    if (variable != nullptr) body.program.observer.refer(name.span, variable->declared_at());
    if (const auto [first, is_new] = given.emplace(name.text, name.span); !is_new) {
      body.report(codes::sbl::duplicate, name.span, "`{}` is given twice", name.text)
          .relate(first->second, "it is first given here");
    } else if (variable == nullptr) {
      report_no_member(body, *monster, name, {});
    } else if (variable->kind == Symbol::Kind::constant) {
      body.report(codes::sbl::not_assignable, name.span,
                  "`{}` is a constant; to change it, spawn a monster that `extends` this one", name.text);
    } else if (variable->value) {
      body.program.warnings.note_use(variable->original().name);
      if (const Value value = Expressions(body).value(spawn.operands[i], variable->value->type))
        settings.emplace_back(*variable->value, *value);
    }
  }
  std::vector<std::size_t>& spawned = body.test()->spawned;
  const auto kind = std::ranges::find(spawned, monster->monster) - spawned.begin();
  if (kind == std::ssize(spawned)) spawned.push_back(monster->monster);
  body.out.at(spawn.span);
  const Operand entity =
      body.out.call(Op::call_extern, spawn_extern(body.program.module), {Operand::integer(kind)}, Type::entity);
  body.out.check(body.out.compute(Op::not_equal, {entity, Operand::constant(Type::entity, 0)}),
                 ir::TrapReason::too_many_monsters);
  for (const auto& [field, value] : settings) body.out.store({field, {}, entity}, value);
  return body.out.convert(entity, body.program.handle_of(*monster));
}

std::optional<Expressions::Location> locate_member(Body& body, Operand handle, const syntax::Word& member) {
  using Location = Expressions::Location;
  ir::Builder& out = body.out;
  const MemberScope& monster = *body.program.handles.at(handle.type);
  out.at(member.span);
  out.check(out.compute(Op::not_equal, {handle, Operand::constant(handle.type, 0)}), ir::TrapReason::not_spawned);
  if (const Symbol* symbol = find_member(monster, member.text)) {
    body.program.warnings.note_use(symbol->original().name);
    if (!symbol->value) return std::nullopt;
    return Location{{*symbol->value, {}, symbol->kind == Symbol::Kind::constant ? Operand() : handle}, *symbol};
  }
  const auto built_in = [&](ir::FieldId field) { return out.load({body.program.module.field(field), {}, handle}); };
  if (member.text == "state") return Location{{out.convert(built_in(ir::builtin::state), monster.states.type)}};
  if (member.text == "id") return Location{{built_in(ir::builtin::id)}};
  if (member.text == "tick") return Location{{built_in(ir::builtin::ticks)}};
  if (member.text == "stopped")
    return Location{{out.compute(Op::not_equal, {built_in(ir::builtin::status), Operand::integer(SBL_RUNNING)})}};
  report_no_member(body, monster, member, {"state", "id", "tick", "stopped"});
  return std::nullopt;
}

void lower_expect(Body& body, const syntax::Statement& statement) {
  const Expression& condition = statement.expressions.front();
  if (is_in_test(body, statement.span, "expect")) expect(body, condition, condition.operands.size());
}

bool lower_map(Body& body, const Expression& statement) {
  if (body.test() == nullptr || statement.kind != Expression::Kind::call || statement.word.text != "map" ||
      find_function(body.site, "map", "").item != nullptr) {
    return false;
  }
  const auto is_arena = [](const FileScope* file) { return file->source->is_built_in || file->source->lacks_modules; };
  const auto odd = std::ranges::find_if(statement.operands,
                                        [](const Expression& row) { return row.kind != Expression::Kind::text; });
  if (std::ranges::none_of(body.site.file->visible(), is_arena)) {
    body.report(codes::sbl::misplaced, statement.word.span, "a `map` is the arena's, so this file needs `use arena`");
  } else if (body.kind != Body::Kind::test || !body.is_at_top() || body.test()->map) {
    body.report(codes::sbl::misplaced, statement.word.span, "a test has one `map`, outside any block");
  } else if (statement.operands.empty() || odd != statement.operands.end()) {
    body.report(codes::sbl::wrong_arguments, statement.operands.empty() ? statement.span : odd->span,
                "`map` takes its lines, each in quotes");
  } else {
    std::vector<std::string_view> lines;
    lines.reserve(statement.operands.size());
    for (const Expression& row : statement.operands) lines.push_back(row.word.text);
    try {
      body.test()->map = runtime::sbl::ArenaMap::read(lines);
    } catch (const runtime::sbl::MapError& error) {
      const auto [line, begin, end] = error.place;
      const Span literal = statement.operands[line].span;
      const std::size_t start = literal.text().find(lines[line]);
      const bool is_exact = begin < end && start != std::string_view::npos;
      body.report(codes::sbl::bad_map,
                  is_exact ? literal.of(literal.text().substr(start + begin, end - begin)) : literal, "{}",
                  error.what());
    }
  }
  return true;
}

ir::Module Test::select_from(const ir::Module& whole) const {
  ir::StandIns all = stand_ins;
  all.insert(shared_stand_ins->begin(), shared_stand_ins->end());
  for (ir::ExternId id = 0; id < whole.externs.size(); ++id) {
    if (!whole.externs[id].is_built_in) all.try_emplace(id);
  }
  std::vector<std::size_t> monsters = spawned;
  monsters.push_back(monster);
  return ir::select(whole, monsters, all);
}

}  // namespace gfc::sbl
