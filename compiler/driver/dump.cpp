#include <algorithm>

#include "base/text.h"
#include "codegen/native.h"
#include "driver/checking.h"
#include "ir/behaviour.h"
#include "project/languages.h"
#include "scene/language.h"

namespace gfc::driver {

Status dump(const DumpOptions& options) {
  Project project;
  const Path path = absolute_path(options.file);
  for (const std::string_view binary : {".aux", ".ply", ".scene", ".keys"}) {
    if (extension_of(path) == binary) {
      throw Failure(
          formatted("reading a {} file back is not available in gfc {}; dump its source", binary, GFC_VERSION));
    }
  }
  if ((options.timeblock || !options.assumptions.empty()) && language_of(path) != &scene::language()) {
    throw Failure("--timeblock and --assume are for scenes");
  }
  const std::vector<AnalysedUnit> units = project.analyse_all({path}, 1);
  if (!report_units(units)) return Status::errors;

  const Analysis& analysis = *units.front().analysis;
  const auto* behaviour = dynamic_cast<const ir::Behaviour*>(&analysis);
  std::vector<std::string> forms = analysis.forms();
  if (behaviour != nullptr) forms.insert(forms.end(), {"llvm", "asm"});
  const std::string form = options.form.value_or(forms.front());
  if (std::ranges::count(forms, form) == 0) {
    throw Failure(formatted("`{}` cannot be shown as {}; use --as {}", display_path(path), form, listed(forms, "or")));
  }
  const bool is_native = form == "llvm" || form == "asm";
  if (options.target && !is_native) throw Failure("--target is for --as llvm and --as asm");
  if (is_native) {
    print(codegen::compile(behaviour->flat(), form == "llvm" ? codegen::Form::llvm_text : codegen::Form::assembly,
                           options.target.value_or("host")));
  } else {
    print(analysis.dump({project.files().source(path), form, options.timeblock, options.assumptions}));
  }
  return Status::done;
}

}  // namespace gfc::driver
