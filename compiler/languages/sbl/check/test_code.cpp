// Checks what can be written only in a test: `spawn`, a handle's members, `expect` and `map`.

#include <algorithm>

#include "languages/sbl/check/body_checker.h"

namespace gfc::sbl {
namespace {

bool require_test(BodyChecker& body, Span span, std::string_view word) {
  if (body.test() == nullptr) body.report(codes::sbl::misplaced, span, "`{}` belongs in a `test`", word);
  return body.test() != nullptr;
}

ir::ExternId spawner_in(ir::Module& tables) {
  if (tables.externs.empty() || tables.externs.back().name != spawn_extern) {
    tables.externs.push_back({.name = std::string(spawn_extern),
                              .parameters = {{Type::integer, "kind"}},
                              .result = Type::entity,
                              .is_built_in = true});
  }
  return static_cast<ir::ExternId>(tables.externs.size() - 1);
}

void report_no_member(BodyChecker& body, const Monster& monster, Span member, std::vector<std::string> names) {
  const ir::Module& tables = body.program.tables;
  Diagnostics& diagnostics = body.checker.diagnostics;
  if (monster.lacks_parent) return;
  if (diagnostics.may_search()) {
    std::ranges::move(diagnostics.candidates(monster.values), std::back_inserter(names));
    diagnostics.note_search(tables.extern_variables.size());
    for (const ir::FieldId id : tables.extern_variables) names.push_back(tables.fields[id].name);
  }
  body.report_unknown(formatted("variable of `{}` named", monster.written->name.text()), member, names);
}

/// Splits the condition of an `expect` into claims, one for each side of an `and`.
class ClaimChecker {
 public:
  explicit ClaimChecker(BodyChecker& body) : body_(body) {}

  void add(const syntax::Expression& condition) {
    if (const auto* chain = condition.as<syntax::Chain>()) return add(*chain, chain->links.size());
    claims.push_back({condition.span, check_value(body_, condition, Type::boolean)});
  }

  std::vector<typed::Expect::Claim> claims;

 private:
  /// Of a chain's first operand and its first `count` links.
  void add(const syntax::Chain& chain, std::size_t count) {
    if (count == 0) return add(*chain.first);
    const auto op_before = [&](std::size_t end) { return end > 0 ? chain.links[end - 1].op.text() : ""; };
    if (op_before(count) == "and") {
      std::size_t first = count;
      while (op_before(first) == "and") --first;
      add(chain, first);
      for (std::size_t i = first; i < count; ++i) add(chain.links[i].operand);
      return;
    }
    const syntax::Link& last = chain.links[count - 1];
    const Span span = chain.first->span.through(last.operand.span);
    if (!is_comparison(op_before(count)) || is_comparison(op_before(count - 1))) {
      claims.push_back({span, convert(body_, check_chain(body_, chain, count), Type::boolean, span)});
      return;
    }
    typed::Expression left = check_chain(body_, chain, count - 1), right = check_value(body_, last.operand);
    const auto [operation, result] =
        check_operation(body_, *find_operator(last.op.text()), last.op, type_of(left), type_of(right));
    if (result) {
      claims.push_back({span, std::move(left), typed::Link{operation, std::move(right)}});
    } else {
      claims.push_back({span, error_with(std::move(left), std::move(right))});
    }
  }

  BodyChecker& body_;
};

/// The rows must all be texts.
void read_map(BodyChecker& body, const std::vector<syntax::Argument>& rows) {
  std::vector<std::string_view> lines;
  lines.reserve(rows.size());
  for (const syntax::Argument& row : rows) lines.push_back(row.value.as<syntax::Text>()->value);
  try {
    body.test()->map = runtime::sbl::ArenaMap::read(lines);
  } catch (const runtime::sbl::MapError& error) {
    const auto [line, begin, end] = error.place;
    const Span literal = rows[line].value.span;
    const std::size_t start = literal.text().find(lines[line]);
    const bool is_exact = begin < end && start != std::string_view::npos;
    body.report(codes::sbl::bad_map, is_exact ? literal.of(literal.text().substr(start + begin, end - begin)) : literal,
                "{}", error.what());
  }
}

}  // namespace

typed::Expression check_spawn(BodyChecker& body, const syntax::Spawn& spawn, Span span) {
  Checker& checker = body.checker;
  const Monster* monster = require_test(body, span, "spawn") ? checker.find_monster(spawn.monster, body.site) : nullptr;
  if (monster == nullptr) return error_with();

  std::vector<typed::Setting> settings;
  std::map<std::string_view, Span> given;
  for (const auto& [name, value] : spawn.settings) {
    const Symbol* variable = find_member(*monster, name.text());
    if (variable != nullptr) checker.refer(name, variable->name);
    if (const auto [first, is_new] = given.emplace(name.text(), name); !is_new) {
      body.report(codes::sbl::duplicate, name, "`{}` is given twice", name.text())
          .relate(first->second, "it is first given here");
    } else if (variable == nullptr) {
      report_no_member(body, *monster, name, {});
    } else if (variable->kind == Symbol::Kind::constant) {
      body.report(codes::sbl::not_assignable, name,
                  "`{}` is a constant; to change it, spawn a monster that `extends` this one", name.text());
    } else if (variable->type) {
      body.program.uses.add(variable->original().name);
      settings.push_back({variable, check_value(body, value, variable->type)});
    }
  }

  std::vector<std::size_t>& spawned = body.test()->spawned;
  const auto kind = static_cast<std::uint32_t>(std::ranges::find(spawned, monster->index) - spawned.begin());
  if (kind == spawned.size()) spawned.push_back(monster->index);
  return {span, checker.handle_of(*monster), typed::Spawn{spawner_in(body.program.tables), kind, std::move(settings)}};
}

std::optional<typed::Step> check_member(BodyChecker& body, const Monster& monster, Span name) {
  if (const Symbol* symbol = find_member(monster, name.text())) {
    body.checker.refer(name, symbol->name);
    body.program.uses.add(symbol->original().name);
    if (!symbol->type) return std::nullopt;
    return typed::Step{name, *symbol->type, typed::Step::Member{symbol}};
  }
  body.program.references.push_back({Reference::Kind::built_in_value, name});
  if (const std::optional<typed::Property> property = property_named(name.text(), false))
    return typed::Step{name, type_of(*property, &monster), *property};
  report_no_member(body, monster, name, {"state", "id", "tick", "stopped"});
  return std::nullopt;
}

typed::Statement::Form check_expect(BodyChecker& body, const syntax::Expect& expect, Span keyword) {
  if (!require_test(body, keyword, "expect")) return typed::Nothing{};
  ClaimChecker checker(body);
  checker.add(expect.condition);
  return typed::Expect{std::move(checker.claims)};
}

bool check_map(BodyChecker& body, const syntax::Expression& statement) {
  const auto* call = statement.as<syntax::Call>();
  if (body.test() == nullptr || call == nullptr || call->is_command() || call->callee.text() != "map" ||
      find_function(body.site, "map", "").item != nullptr)
    return false;

  const std::vector<syntax::Argument>& rows = call->arguments;
  const auto is_arena = [](const FileScope* file) { return file->source->is_built_in || file->source->lacks_modules; };
  const auto odd =
      std::ranges::find_if(rows, [](const syntax::Argument& row) { return row.value.as<syntax::Text>() == nullptr; });
  if (std::ranges::none_of(body.site.file->visible(), is_arena)) {
    body.report(codes::sbl::misplaced, call->callee, "a `map` is the arena's, so this file needs `use arena`");
  } else if (body.kind != CodeKind::test || !body.is_at_top() || body.test()->map) {
    body.report(codes::sbl::misplaced, call->callee, "a test has one `map`, outside any block");
  } else if (rows.empty() || odd != rows.end()) {
    body.report(codes::sbl::wrong_arguments, rows.empty() ? statement.span : odd->value.span,
                "`map` takes its lines, each in quotes");
  } else {
    read_map(body, rows);
  }
  return true;
}

}  // namespace gfc::sbl
