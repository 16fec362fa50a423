#include <algorithm>

#include "driver/checking.h"
#include "engine/native_code.h"
#include "registry/requests.h"

namespace gfc::driver {
namespace {

std::string chosen_form(const Arguments& arguments, const Path& path, const std::vector<std::string>& forms) {
  std::string form = arguments.text_or(registry::dump_form_option(), forms.front());
  if (std::ranges::count(forms, form) == 0)
    throw Failure(formatted("`{}` cannot be shown as {}; use --as {}", display_path(path), form, listed(forms, "or")));
  if (arguments.text(engine::target_option) && std::ranges::count(engine::native_forms(), form) == 0)
    throw Failure("--target is for --as llvm and --as asm");
  return form;
}

Status dump_file(const Arguments& arguments) {
  const Path path = file_in(arguments);
  registry::vet_dump(path, arguments);
  Project project;
  if (const Language* builder = language_that_built(path)) {
    const ReadBack reader = builder->read_back();
    print(reader.dump(path, {nullptr, chosen_form(arguments, path, reader.forms), arguments}, project.files()));
    return Status::done;
  }
  const AnalysedUnit unit = project.analyse_least(path);
  const Status status = print_diagnostics(unit);
  const Analysis* analysis = unit.fit_to_show();
  if (analysis == nullptr) return Status::errors;
  const std::string form = chosen_form(arguments, path, engine::forms_of(*analysis));
  print(engine::dump_of(*analysis, {project.files().source(path), form, arguments}));
  return status;
}

}  // namespace

Command dump_command() {
  std::vector<Option> options{file_argument("A source, or a .ply, .aux, .scene, .keys or .nird"),
                              registry::dump_form_option(), engine::target_option};
  std::ranges::move(registry::dump_options(), std::back_inserter(options));
  return {{"dump", "Show the typed form of a source, or what a binary output holds",
           "  gfc dump story.axi --as dot          the story, for Graphviz\n"
           "  gfc dump out/story.ply --as mlf      a built film, as text again\n"
           "  gfc dump din.sif --as json --timeblock 110a --assume 'GetFlag(\"x\")=1'\n"
           "  gfc dump guard.sbl --as ir           then try flat, dot, llvm and asm",
           std::move(options)},
          dump_file};
}

}  // namespace gfc::driver
