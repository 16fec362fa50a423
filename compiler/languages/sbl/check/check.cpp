#include "languages/sbl/check/check.h"

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"

namespace gfc::sbl {
namespace {

void declare_enums(Checker& checker) {
  for (FileScope& file : checker.program.files) {
    for (const syntax::Enum& written : file.source->syntax.enums) {
      NamedType& type = checker.program.enums.emplace_back();
      declare_type(checker, file, written.name, type);
      define_members(checker, type, written.members, std::string(written.name.text()));
    }
  }
}

void predefine(Checker& checker, FileScope& file, const Predefined& constant) {
  ir::Module& tables = checker.program.tables;
  const auto text = [&](const std::string& value) {
    return Operand::constant(Type::text, tables.types.add_text(value));
  };
  Operand value;
  if (const auto* list = std::get_if<std::vector<std::string>>(&constant.value)) {
    std::vector<Operand> elements;
    std::ranges::transform(*list, std::back_inserter(elements), text);
    const Type type = tables.types.array_of(Type::text, static_cast<std::uint32_t>(list->size()));
    value = ir::Builder(tables, {}, {}).aggregate(type, std::move(elements));
  } else {
    value = text(std::get<std::string>(constant.value));
  }
  file.values[constant.name] =
      &checker.add(Symbol{.kind = Symbol::Kind::constant, .type = value.type, .constant = value, .site = {&file}});
}

void report_strays(Checker& checker, const syntax::File& file) {
  for (const syntax::Variable& stray : file.strays) {
    const bool is_let = stray.keyword.text() == "let";
    Diagnostic& diagnostic = checker.diagnostics.report(
        codes::sbl::misplaced, stray.keyword, "a `{}` belongs in a monster; {}", stray.keyword.text(),
        is_let ? "outside one, write `const`"
               : "to share a value, keep it in one monster and give the others a `param` that refers to that one");
    if (is_let && stray.value) diagnostic.guess("write `const`", stray.keyword, "const");
  }
  for (const syntax::Monster& monster : file.monsters) {
    for (const Span stray : monster.strays) {
      checker.diagnostics.report(
          codes::sbl::misplaced, stray,
          "a group holds only states, groups, guards and handlers; move this out to the monster");
    }
  }
}

/// All that the files declare outside their monsters and tests.
void check_files(Checker& checker, const std::vector<Predefined>& predefined) {
  std::vector<FileScope>& files = checker.program.files;
  std::vector<Declared> declared(files.size());
  for (FileScope& file : files) declare_names(checker, file.source->syntax, {&file}, file, declared[file.index]);
  for (const Predefined& constant : predefined) predefine(checker, files.back(), constant);
  Externs externs(checker);
  for (const FileScope& file : files) {
    const auto& [constants, variables, functions] = declared[file.index];
    for (const Symbol* constant : constants) checker.value_of(*constant, constant->name);
    report_strays(checker, file.source->syntax);
    for (Symbol* variable : variables) externs.add_value(*variable);
    for (Callable* function : functions) {
      resolve_signature(checker, *function);
      if (function->is_extern()) {
        externs.add_function(*function);
      } else {
        checker.require_body(*function);
      }
    }
    for (const syntax::Function& event : file.source->syntax.events) externs.add_event(event, file);
  }
  for (const NamedType& type : checker.program.structs) checker.struct_type(type, type.name);
  check_required_bodies(checker);
  // A file without a monster is there to be used by others.
  if (!files.back().source->syntax.monsters.empty()) expect_uses(checker, declared.back());
}

/// The game can read every field of a struct that crosses to it.
void use_fields_of(Program& program, Type type, std::set<Type>& seen) {
  const ir::Types& types = program.tables.types;
  const Type element = types.innermost(type);
  if (types.is_list(element)) return use_fields_of(program, types[element].element, seen);
  if (types[element].kind != SBL_STRUCT || !seen.insert(element).second) return;
  for (const ir::TypeInfo::Field& field : types[element].fields) {
    program.uses.add(field.span);
    use_fields_of(program, field.type, seen);
  }
}

/// For when all the code has been checked, since the fields of an unused struct are not reported one by one.
void expect_uses_of_structs_and_events(Checker& checker) {
  Program& program = checker.program;
  const ir::Module& tables = program.tables;
  std::set<Type> seen;
  for (const ir::Extern& each : tables.externs) {
    use_fields_of(program, each.result, seen);
    for (const ir::Local& parameter : each.parameters) use_fields_of(program, parameter.type, seen);
  }
  for (const ir::FieldId id : tables.extern_variables) use_fields_of(program, tables.fields[id].type, seen);
  for (const ir::Event& event : tables.events) {
    if (event.is_internal && event.span.file == program.sources.back().file) checker.expect_use(event.span, "event");
    if (event.is_internal) continue;
    for (const ir::Field& parameter : event.parameters) use_fields_of(program, parameter.type, seen);
  }
  for (const syntax::Function& written : program.sources.back().syntax.structs) {
    checker.expect_use(written.name, "struct");
    if (!program.uses.has(written.name)) continue;
    for (const syntax::Parameter& field : written.parameters) checker.expect_use(field.name, "field");
  }
}

}  // namespace

std::unique_ptr<Program> check(std::vector<Source> sources, const Options& options, Diagnostics& diagnostics) {
  auto program = std::make_unique<Program>(std::move(sources), options.tick_rate);
  program->tables.extern_prefix = options.extern_prefix;
  Checker checker(*program, diagnostics, options.cancellation);
  declare_enums(checker);
  declare_structs(checker);
  declare_monsters(checker);
  check_files(checker, options.predefined);
  for (const Monster* monster : program->parents_first) {
    if (!checker.is_cancelled()) check_monster(checker, checker.edit(*monster));
  }
  if (!checker.is_cancelled()) check_tests(checker);
  if (!program->sources.back().syntax.monsters.empty()) expect_uses_of_structs_and_events(checker);
  checker.divisions.report(diagnostics);
  return program;
}

typed::Expression check_at(Program& program, const Vantage& vantage, CodeKind kind,
                           const syntax::Expression& expression, std::optional<Type> wanted, Diagnostics& diagnostics) {
  const std::size_t references = program.references.size(), literal_arguments = program.literal_arguments.size();
  Checker checker(program, diagnostics, {});
  BodyChecker body(checker, vantage.site, kind, {});
  body.replaced_function = vantage.body != nullptr ? vantage.body->replaced : nullptr;
  body.state = vantage.body != nullptr ? vantage.body->state : nullptr;
  for (const Symbol* local : vantage.locals) body.bring_into_scope(*local);
  typed::Expression checked = wanted ? check_value(body, expression, wanted) : check_any(body, expression);
  program.references.resize(references);
  program.literal_arguments.resize(literal_arguments);
  return checked;
}

std::optional<Type> type_at(Program& program, const Vantage& vantage, const syntax::Expression& expression) {
  Diagnostics ignored;
  const CodeKind kind = vantage.body != nullptr ? vantage.body->kind : CodeKind::function;
  const Type type = check_at(program, vantage, kind, expression, {}, ignored).type;
  return type == Type::none ? std::nullopt : std::optional(type);
}

Diagnostic& mention_heir(Diagnostic& diagnostic, const Site& site) {
  if (!site.is_inherited()) return diagnostic;
  return diagnostic.relate(site.owner->written->name, "it goes wrong in this monster, which inherits it");
}

}  // namespace gfc::sbl
