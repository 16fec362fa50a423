#include <algorithm>

#include "base/text.h"
#include "codegen/native.h"
#include "driver/checking.h"
#include "ir/behaviour.h"
#include "project/languages.h"
#include "scene/language.h"

namespace gfc::driver {
namespace {

bool is_native(const std::string& form) { return form == "llvm" || form == "asm"; }

std::string chosen_form(const DumpOptions& options, const Path& path, const std::vector<std::string>& forms) {
  std::string form = options.form.value_or(forms.front());
  if (std::ranges::count(forms, form) == 0) {
    throw Failure(formatted("`{}` cannot be shown as {}; use --as {}", display_path(path), form, listed(forms, "or")));
  }
  if (options.target && !is_native(form)) throw Failure("--target is for --as llvm and --as asm");
  return form;
}

}  // namespace

Status dump(const DumpOptions& options) {
  Project project;
  const Path path = absolute_path(options.file);
  if ((options.timeblock || !options.assumptions.empty()) && language_behind(path) != &scene::language()) {
    throw Failure("--timeblock and --assume are for scenes");
  }
  if (const Language* builder = language_that_built(path)) {
    const ReadBack reader = builder->read_back();
    const DumpRequest request{nullptr, chosen_form(options, path, reader.forms), options.timeblock,
                              options.assumptions};
    print(reader.dump(path, request, project.files(), project.configuration_in(path.parent_path()).settings));
    return Status::done;
  }
  const AnalysedUnit unit = project.analyse_least(path);
  const bool is_sound = report_unit(unit);
  if (unit.fit_to_show() == nullptr) return Status::errors;

  const Analysis& analysis = *unit.fit_to_show();
  const auto* behaviour = dynamic_cast<const ir::Behaviour*>(&analysis);
  std::vector<std::string> forms = analysis.forms();
  if (behaviour != nullptr && std::ranges::count(forms, "flat") != 0) forms.insert(forms.end(), {"llvm", "asm"});
  const std::string form = chosen_form(options, path, forms);
  if (is_native(form)) {
    print(codegen::compile(behaviour->flat(), form == "llvm" ? codegen::Form::llvm_text : codegen::Form::assembly,
                           options.target.value_or("host")));
  } else {
    print(analysis.dump({project.files().source(path), form, options.timeblock, options.assumptions}));
  }
  return is_sound ? Status::done : Status::errors;
}

}  // namespace gfc::driver
