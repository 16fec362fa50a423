#pragma once

#include "backends/llvm/native.h"
#include "ir/behaviour.h"

/// Chooses a back end for `gfc build` and `gfc dump`, for any language that lowers to the IR.
namespace gfc::engine {

Option emit_option();
extern const Option target_option;
extern const Option program_option;
extern const Option recordable_option;
extern const Option strip_option;
extern const Option debug_info_option;
Option bindings_option();
/// All those that choose what `gfc build` makes of code.
std::vector<Option> code_options();

/// Which choice of `--emit` these options ask for. `--bindings` implies bytecode.
std::string form_in(const Arguments& arguments);
/// Throws Failure unless these options together ask for something that gfc can write.
void require_known_target(const Arguments& arguments);
/// An object file, C or bytecode.
Artifact code_for(const ir::Behaviour& behaviour, const Arguments& arguments, const codegen::Resources& resources = {});
/// All the outputs of a source that is built as a program or as bytecode. Otherwise empty.
std::vector<Artifact> program_for(const ir::Behaviour& behaviour, Files& files, const Arguments& arguments,
                                  const codegen::Resources& resources = {});

/// The forms of `gfc dump` that come from a back end.
std::vector<std::string> native_forms();
/// The analysis's own forms, and those too if it has code.
std::vector<std::string> forms_of(const Analysis& analysis);
/// In any of those forms.
std::string dump_of(const Analysis& analysis, const DumpRequest& request);

}  // namespace gfc::engine
