#include "engine/native_code.h"

#include <algorithm>

#include "backends/bindings/c_header.h"
#include "backends/c/source.h"
#include "backends/llvm/native.h"
#include "ir/abi/c_names.h"
#include "ir/abi/keys.h"
#include "ir/lower/flatten.h"
#include "support/failure.h"

namespace gfc::engine {
namespace {

std::string compiled(const ir::Module& flat, codegen::Form form, const Arguments& arguments) {
  return codegen::compile(flat, form, arguments.text(target_option).value_or("host"));
}

Artifact code_of(const SourceFile& source, const ir::Module& flat, const Arguments& arguments) {
  if (arguments.text(emit_option()) == "c") return {&source, ".c", ir::write_c_source(flat)};
  return {&source, ".o", compiled(flat, codegen::Form::object, arguments)};
}

}  // namespace

Option emit_option() {
  return {.name = "--emit",
          .help = "sbl, sba: an object file (the default), or C99",
          .kind = Option::Kind::choice,
          .choices = {"object", "c"}};
}

const Option target_option{"--target", "sbl, sba: host (the default), aarch64, wasm32, or a triple for one of them",
                           Option::Kind::text, "NAME"};

const Option program_option{"--program", "sbl: build each file with all its modules, as a program for a world"};

void require_known_target(const Arguments& arguments) {
  const std::optional<std::string> target = arguments.text(target_option);
  if (!target) return;
  if (arguments.text(emit_option()) == "c") throw Failure("--target is for object files; the C is the same for all");
  codegen::target_triple(*target);
}

Artifact code_for(const ir::Behaviour& behaviour, const Arguments& arguments) {
  const ir::Module& flat = behaviour.flat();
  ir::require_texts_to_stay_within(flat);
  return code_of(behaviour.source(), flat, arguments);
}

std::vector<Artifact> program_for(const ir::Behaviour& behaviour, const Arguments& arguments) {
  std::optional<ir::Module> module = arguments.has(program_option) ? behaviour.program() : std::nullopt;
  if (!module) return {};
  module->program_name = ir::program_name_for(behaviour.source().path());
  ir::require_free_program_names(*module);
  const ir::Module flat = ir::flatten(*module);
  return {{&behaviour.source(), ".h", ir::write_header(flat)}, code_of(behaviour.source(), flat, arguments)};
}

std::vector<std::string> native_forms() { return {"llvm", "asm"}; }

std::vector<std::string> forms_of(const Analysis& analysis) {
  std::vector<std::string> forms = analysis.forms();
  if (std::ranges::count(forms, "flat") != 0) std::ranges::move(native_forms(), std::back_inserter(forms));
  return forms;
}

std::string dump_of(const Analysis& analysis, const DumpRequest& request) {
  if (std::ranges::count(native_forms(), request.form) == 0) return analysis.dump(request);
  return compiled(dynamic_cast<const ir::Behaviour&>(analysis).flat(),
                  request.form == "llvm" ? codegen::Form::llvm_text : codegen::Form::assembly, request.arguments);
}

}  // namespace gfc::engine
