#include "languages/sbl/check/stand_ins.h"

#include "languages/sbl/check/signatures.h"
#include "languages/sbl/codes.h"

namespace gfc::sbl {
namespace {

/// The extern that has a function's name and first label, as the function's file sees it.
struct Original {
  ir::ExternId id;
  /// Null for an `extern let`.
  const Callable* declared;
};

std::optional<Original> original_of(const Callable& function) {
  const syntax::Function& written = *function.declaration;
  for (const FileScope* file : function.site.file->visible_with(written.name.text)) {
    const Callable* declared = file->function(written.name.text, function.first_label());
    if (declared != nullptr && !declared->declaration->body && declared->id) return Original{*declared->id, declared};
    const Symbol* value = written.parameters.empty() ? file->value(written.name.text) : nullptr;
    if (value != nullptr && value->kind == Symbol::Kind::host_value) return Original{value->getter};
  }
  return std::nullopt;
}

bool can_stand_in(const Callable& function, const Original& original, const ir::Extern& target) {
  const bool has_fit_result = target.is_action ? function.result == Type::none || function.result == Type::boolean
                                               : function.result == target.result && !function.declaration->can_wait();
  return !function.is_broken && has_fit_result &&
         (original.declared == nullptr || has_same_parameters(function, *original.declared));
}

}  // namespace

void declare_test_function(Program& program, const syntax::Function& written, const Site& site) {
  Callable* function = declare_function(program, written, site, *site.owner);
  if (function == nullptr) return;
  resolve_signature(program, *function);
  const ir::FunctionId id = program.function_of(*function);
  const std::optional<Original> original = original_of(*function);
  if (!original) {
    return program.warnings.expect_use(written.name, written.can_wait() ? "action" : "function",
                                       ", and no extern has its name and first label, so it stands in for none");
  }
  const ir::Extern& target = program.module.externs[original->id];
  program.observer.stand_in(written.name.span, target.span);
  if (can_stand_in(*function, *original, target)) {
    site.owner->test->stand_ins[original->id] = id;
  } else if (!function->is_broken) {
    program.diagnostics
        .report(codes::sbl::bad_override, written.name.span,
                "to stand in for the extern, this needs its signature: `{}`",
                original->declared != nullptr ? declaration_text(program, *original->declared)
                                              : formatted("fn {}() -> {}", target.name, program.name_of(target.result)))
        .relate(target.span, "the extern is declared here");
  }
}

ir::StandIns shared_stand_ins(const Program& program, const FileScope& file) {
  ir::StandIns shared;
  if (!file.source->syntax.monsters.empty() || file.source->syntax.tests.empty()) return shared;
  for (const auto& [name, overloads] : file.functions) {
    for (const Callable* function : overloads) {
      const std::optional<Original> original = function->declaration->body ? original_of(*function) : std::nullopt;
      if (!original || !can_stand_in(*function, *original, program.module.externs[original->id])) continue;
      shared[original->id] = function->id;
      program.observer.stand_in(function->declared_at(), program.module.externs[original->id].span);
    }
  }
  return shared;
}

}  // namespace gfc::sbl
