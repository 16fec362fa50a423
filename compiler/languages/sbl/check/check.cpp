#include "languages/sbl/check/check.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "languages/sbl/check/bodies.h"
#include "languages/sbl/check/declarations.h"
#include "languages/sbl/check/externs.h"
#include "languages/sbl/check/lineage.h"
#include "languages/sbl/check/monsters.h"
#include "languages/sbl/check/signatures.h"
#include "languages/sbl/check/stand_ins.h"
#include "languages/sbl/check/tests.h"
#include "languages/sbl/verify/c_name_checks.h"
#include "languages/sbl/verify/module_checks.h"
#include "support/limits.h"

namespace gfc::sbl {
namespace {

void declare_enums(Program& program) {
  for (FileScope& file : program.files) {
    for (const syntax::Enum& written : file.source->syntax.enums) {
      NamedType& type = program.enums.emplace_back();
      declare_type(program, file, written.name, type);
      define_members(program, type, written.members, std::string(written.name.text));
    }
  }
}

/// All that the files declare outside their monsters and tests.
void lower_files(Program& program) {
  std::vector<Declared> declared(program.files.size());
  for (FileScope& file : program.files)
    declare_names(program, file.source->syntax, {&file}, file, declared[file.index]);
  Externs externs(program);
  for (FileScope& file : program.files) {
    const auto& [constants, variables, functions] = declared[file.index];
    for (Symbol* constant : constants) program.value_of(*constant, constant->name.span);
    for (Symbol* variable : variables) externs.add_value(*variable);
    for (Callable* function : functions) {
      resolve_signature(program, *function);
      if (function->declaration->body) {
        program.function_of(*function);
      } else {
        externs.add_function(*function);
      }
    }
    for (const syntax::Function& event : file.source->syntax.events) externs.add_event(event, file);
  }
  write_functions(program);
  // A file without a monster is there to be used by others.
  if (!program.files.back().source->syntax.monsters.empty()) expect_uses(program, declared.back());
}

std::optional<ir::Module> own_part(const Program& program) {
  const syntax::File& file = program.files.back().source->syntax;
  if (program.files.size() == 1) return file.tests.empty() ? std::nullopt : std::optional(program.module);
  std::vector<std::size_t> own;
  for (const MemberScope& monster : program.monsters) {
    if (monster.file == &program.files.back()) own.push_back(monster.monster);
  }
  return ir::select(program.module, own);
}

/// Inherited code is checked once for each heir, and a module's warnings are for its own check.
void pass_on(std::vector<Diagnostic> found, const Source& file, Diagnostics& diagnostics) {
  std::set<std::tuple<const SourceFile*, std::uint32_t, std::uint32_t, const Code*>> seen;
  for (Diagnostic& each : found) {
    const bool is_wanted = each.severity == Severity::error || each.span.file == file.file;
    if (is_wanted && seen.emplace(each.span.file, each.span.begin, each.span.end, each.code).second)
      diagnostics.add(std::move(each));
  }
}

/// A test's functions may be stand-ins, and a very long body has a loose bound on its frame.
bool is_likely_to_need_code(const syntax::File& file) {
  constexpr std::size_t long_declaration = 64 * limits::kibibyte;
  return file.longest_declaration > long_declaration ||
         std::ranges::any_of(file.tests, [](const syntax::Test& test) { return !test.functions.empty(); });
}

std::vector<Test> lower_tests(Program& program) {
  FileScope& file = program.files.back();
  const std::vector<syntax::Test>& written = file.source->syntax.tests;
  std::vector<Test> tests(written.size(),
                          {.shared_stand_ins = std::make_shared<ir::StandIns>(shared_stand_ins(program, file))});
  for (std::size_t i = 0; i < tests.size(); ++i) lower_test(program, written[i], file, tests[i]);
  return tests;
}

Checked check_to_the_end(std::span<const Source> sources, const Options& options, Diagnostics& diagnostics,
                         Observer* observer) {
  Diagnostics found;
  Observer nobody;
  Program program(sources, options, found, observer != nullptr ? *observer : nobody);
  // An observer would not take a second pass.
  program.drops_code = !options.keeps_code && observer == nullptr && !is_likely_to_need_code(sources.back().syntax);
  const auto is_sound = [&] { return diagnostics.error_count() + found.error_count() == 0; };
  declare_enums(program);
  const std::vector<MemberScope*> monsters = declare_monsters(program);
  lower_files(program);
  for (MemberScope* monster : monsters) lower_monster(program, *monster);

  Checked checked{.part = is_sound() && options.keeps_code ? own_part(program) : std::nullopt,
                  .uses_arena = std::ranges::any_of(sources, &Source::is_built_in),
                  .tick_rate = options.tick_rate};
  // Not within those braces: if this throws there, GCC 14 destroys a part of `whole` twice.
  checked.tests = lower_tests(program);

  const LimitChecker limit_checker(program.module);
  if (program.drops_code && is_sound() &&
      (std::ranges::any_of(checked.tests, &Test::has_stand_ins) || limit_checker.may_be_too_large()))
    return {.needs_code = true};
  limit_checker.check(is_sound(), found);
  if (is_sound()) check_c_names(program.module, monsters.size(), found);
  if (is_sound()) limit_checker.check_tests(checked.tests, options.cancellation, found);
  // Beside an error, these would mostly echo it.
  if (is_sound()) program.warnings.report(program.module, found);
  pass_on(found.take(), sources.back(), diagnostics);
  program.observer.finish(program);
  checked.whole = std::move(program.module);
  return checked;
}

}  // namespace

Checked check(std::span<const Source> sources, const Options& options, Diagnostics& diagnostics, Observer* observer) {
  try {
    return check_to_the_end(sources, options, diagnostics, observer);
  } catch (const Program::Cancelled&) {
    return {};
  }
}

}  // namespace gfc::sbl
