#include "engine/native_code.h"

#include <algorithm>

#include "backends/bindings/c_header.h"
#include "backends/bindings/csharp.h"
#include "backends/bindings/typescript.h"
#include "backends/bytecode/bytecode.h"
#include "backends/c/source.h"
#include "ir/abi/c_names.h"
#include "ir/abi/keys.h"
#include "ir/lower/flatten.h"
#include "languages/sba/emit/descriptor.h"
#include "languages/sba/language.h"
#include "support/failure.h"

namespace gfc::engine {
namespace {

ir::DebugInfo debug_info_in(const Arguments& arguments) {
  return arguments.has(debug_info_option) ? ir::DebugInfo::lines : ir::DebugInfo::none;
}

std::string compiled(const ir::Module& flat, codegen::Form form, const Arguments& arguments,
                     const codegen::Resources& resources = {}) {
  return codegen::compile(flat, form, arguments.text(target_option).value_or("host"), debug_info_in(arguments),
                          resources);
}

Artifact bytecode_of(const SourceFile& source, const ir::Module& flat, const Arguments& arguments,
                     std::string dictionary = {}) {
  runtime::bytecode::File file =
      ir::compile_to_bytecode(flat, arguments.has(strip_option) ? ir::SourcePlaces::stripped : ir::SourcePlaces::kept);
  file.dictionary = std::move(dictionary);
  file.sources = flat.recorded_sources;
  std::string bytes = ir::encode_bytecode(file);
  ir::read_back(bytes);
  return {&source, ".sbc", std::move(bytes)};
}

Artifact bytecode_of_scripts(const ir::Behaviour& scripts, Files& files, const Arguments& arguments) {
  const auto* whole = dynamic_cast<const sba::DictionaryAnalysis*>(&scripts);
  return bytecode_of(scripts.source(), scripts.flat(), arguments,
                     whole != nullptr ? ir::encode_dictionary(sba::Descriptor(whole->dictionary(), files).get()) : "");
}

Artifact code_of(const SourceFile& source, const ir::Module& flat, const Arguments& arguments,
                 const codegen::Resources& resources) {
  if (form_in(arguments) == "bytecode") return bytecode_of(source, flat, arguments);
  if (form_in(arguments) == "c") return {&source, ".c", ir::write_c_source(flat, debug_info_in(arguments))};
  return {&source, ".o", compiled(flat, codegen::Form::object, arguments, resources)};
}

}  // namespace

Option emit_option() {
  return {.name = "--emit",
          .help = "sbl, sba: an object file (the default), C99, or bytecode",
          .kind = Option::Kind::choice,
          .choices = {"object", "c", "bytecode"}};
}

const Option target_option{"--target", "sbl, sba: host (the default), aarch64, wasm32, or a triple for one of them",
                           Option::Kind::text, "NAME"};

const Option program_option{"--program", "sbl: build each file with all its modules, as a program for a world"};

const Option recordable_option{"--record", "sbl: build programs that a world can record; they contain their sources"};

const Option strip_option{"--strip", "sbl, sba: leave the names and lines of source files out of bytecode"};

const Option debug_info_option{.name = "--debug-info",
                               .help = "sbl, sba: let gdb and perf show the source's lines and functions",
                               .short_name = "-g"};

Option bindings_option() {
  return {.name = "--bindings",
          .help = "sbl: write bytecode, and typed wrappers for it in this language",
          .kind = Option::Kind::choice,
          .choices = {"csharp", "typescript"}};
}

std::vector<Option> code_options() {
  return {program_option,    recordable_option, emit_option(),    target_option,
          bindings_option(), strip_option,      debug_info_option};
}

std::string form_in(const Arguments& arguments) {
  return arguments.text_or(emit_option(), arguments.has(bindings_option()) ? "bytecode" : "object");
}

void require_known_target(const Arguments& arguments) {
  const std::string form = form_in(arguments);
  for (const Option& option : {strip_option, bindings_option()}) {
    if (arguments.has(option) && form != "bytecode") throw Failure(formatted("{} is for --emit bytecode", option.name));
  }
  if (arguments.has(recordable_option) && arguments.has(strip_option))
    throw Failure("--record puts the sources into the bytecode, so it cannot go with --strip");
  if (arguments.has(debug_info_option) && form == "bytecode") throw Failure("-g is for object files and C");
  const std::optional<std::string> target = arguments.text(target_option);
  if (!target) return;
  if (form != "object")
    throw Failure(formatted("--target is for object files; the {} is the same for all", form == "c" ? "C" : form));
  codegen::target_triple(*target);
}

Artifact code_for(const ir::Behaviour& behaviour, const Arguments& arguments, const codegen::Resources& resources) {
  const ir::Module& flat = behaviour.flat();
  ir::require_texts_to_stay_within(flat);
  return code_of(behaviour.source(), flat, arguments, resources);
}

std::vector<Artifact> program_for(const ir::Behaviour& behaviour, Files& files, const Arguments& arguments,
                                  const codegen::Resources& resources) {
  const bool is_bytecode = form_in(arguments) == "bytecode";
  const bool is_recordable = arguments.has(recordable_option);
  std::optional<ir::Module> module =
      is_bytecode || is_recordable || arguments.has(program_option) ? behaviour.program() : std::nullopt;
  if (!module)
    return is_bytecode ? std::vector{bytecode_of_scripts(behaviour, files, arguments)} : std::vector<Artifact>();
  module->is_for_worlds = true;
  module->program_name = ir::program_name_for(behaviour.source().path());
  if (is_recordable) module->recorded_sources = behaviour.recorded_sources();
  ir::require_free_program_names(*module);
  const ir::Module flat = ir::flatten(*module);
  const SourceFile& source = behaviour.source();
  std::vector<Artifact> artifacts{{&source, ".h", ir::write_header(flat)}, code_of(source, flat, arguments, resources)};
  if (const std::optional<std::string> language = arguments.text(bindings_option())) {
    artifacts.push_back(language == "csharp" ? Artifact{&source, ".cs", ir::write_csharp_bindings(flat)}
                                             : Artifact{&source, ".ts", ir::write_typescript_bindings(flat)});
  }
  return artifacts;
}

std::vector<std::string> native_forms() { return {"llvm", "asm", "bytecode"}; }

std::vector<std::string> forms_of(const Analysis& analysis) {
  std::vector<std::string> forms = analysis.forms();
  if (std::ranges::count(forms, "flat") != 0) std::ranges::move(native_forms(), std::back_inserter(forms));
  return forms;
}

std::string dump_of(const Analysis& analysis, const DumpRequest& request) {
  if (std::ranges::count(native_forms(), request.form) == 0) return analysis.dump(request);
  const ir::Module& flat = dynamic_cast<const ir::Behaviour&>(analysis).flat();
  if (request.form == "bytecode") return ir::disassemble(ir::compile_to_bytecode(flat));
  return compiled(flat, request.form == "llvm" ? codegen::Form::llvm_text : codegen::Form::assembly, request.arguments);
}

}  // namespace gfc::engine
