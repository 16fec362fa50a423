// Checks `test` blocks, and finds the functions that stand in for externs.

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"

namespace gfc::sbl {
namespace {

/// The extern that has a function's name and first label, as the function's file sees it.
struct MatchingExtern {
  ir::ExternId id;
  /// Null for an `extern let`.
  const Callable* declared;
};

std::optional<MatchingExtern> extern_matching(const Callable& function) {
  const syntax::Function& written = *function.declaration;
  for (const FileScope* file : function.site.file->visible_with(written.name.text())) {
    const Callable* declared = file->function(written.name.text(), function.first_label());
    if (declared != nullptr && declared->host_id) return MatchingExtern{*declared->host_id, declared};
    const Symbol* value = written.parameters.empty() ? file->value(written.name.text()) : nullptr;
    if (value != nullptr && value->kind == Symbol::Kind::extern_value && value->type)
      return MatchingExtern{value->storage};
  }
  return std::nullopt;
}

bool can_stand_in(const Callable& function, const MatchingExtern& original, const ir::Extern& target) {
  const bool has_fit_result =
      function.result == target.result || (target.is_action && !target.gives_value && function.result == Type::none);
  return !function.is_broken && has_fit_result && (target.is_action || !function.declaration->can_wait()) &&
         (original.declared == nullptr || has_same_parameters(function, *original.declared));
}

/// It stands in for the extern of its name, if there is one.
void declare_test_function(Checker& checker, const syntax::Function& written, const Site& site) {
  Program& program = checker.program;
  Monster& owner = checker.edit(*site.owner);
  Callable* function = declare_function(checker, written, site, owner);
  if (function == nullptr) return;
  resolve_signature(checker, *function);
  checker.require_body(*function);
  const std::optional<MatchingExtern> original = extern_matching(*function);
  if (!original) {
    return checker.expect_use(written.name, written.can_wait() ? "action" : "function",
                              ", and no extern has its name and first label, so it stands in for none");
  }
  const ir::Extern& target = program.tables.externs[original->id];
  program.references.push_back({Reference::Kind::tie, written.name, target.span});
  if (can_stand_in(*function, *original, target)) {
    owner.test->stand_ins[original->id] = function;
  } else if (!function->is_broken) {
    checker.diagnostics
        .report(codes::sbl::bad_override, written.name, "to stand in for the extern, this needs its signature: `{}`",
                original->declared != nullptr ? declaration_text(program, *original->declared)
                                              : formatted("fn {}() -> {}", target.name, program.name_of(target.result)))
        .relate(target.span, "the extern is declared here");
  }
}

void find_shared_stand_ins(Program& program) {
  for (const auto& [name, overloads] : program.main_file().functions) {
    for (const Callable* function : overloads) {
      const std::optional<MatchingExtern> original = function->is_extern() ? std::nullopt : extern_matching(*function);
      if (!original || !can_stand_in(*function, *original, program.tables.externs[original->id])) continue;
      program.shared_stand_ins[original->id] = function;
      program.references.push_back(
          {Reference::Kind::tie, function->declared_at(), program.tables.externs[original->id].span});
    }
  }
}

void check_test(Checker& checker, const syntax::Test& written) {
  Program& program = checker.program;
  Monster& monster = program.monsters.emplace_back();
  monster.index = program.tables.monsters.size();
  monster.file = &program.main_file();
  monster.test = Box(TestBlock{&written});
  const std::string name = formatted("test.{}", monster.index);
  program.tables.monsters.push_back(
      {.name = name,
       .span = written.span,
       .state_type = program.tables.types.add_enum(name + ".state", {"testing"}, written.span),
       .states = {{"testing", true}}});

  const Site site{monster.file, &monster, &monster};
  for (const syntax::Function& function : written.functions) declare_test_function(checker, function, site);
  BodyChecker body(checker, site, CodeKind::test, written.span);
  body.open_block(written.body.span);
  monster.test->body = &body.finish(check_block(body, written.body), written.body.span);
  check_required_bodies(checker);
}

}  // namespace

void check_tests(Checker& checker) {
  Program& program = checker.program;
  const syntax::File& file = program.sources.back().syntax;
  if (file.tests.empty()) return;
  program.tables_before_tests = program.tables;
  if (file.monsters.empty()) find_shared_stand_ins(program);
  for (const syntax::Test& test : file.tests) check_test(checker, test);
}

}  // namespace gfc::sbl
