#include "backends/llvm/dwarf.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace gfc::codegen {
namespace {

/// The newest that the linkers and debuggers of all targets read.
constexpr std::uint32_t dwarf_version = 4;

unsigned line_of(Span span) { return span.file->line_of(span.begin); }

}  // namespace

Dwarf::Dwarf(const ir::Module& flat, const SourceFile& main_file, llvm::Module& module)
    : flat_(flat), builder_(module) {
  module.setModuleFlag(llvm::Module::Max, "Dwarf Version", dwarf_version);
  module.setModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  // DWARF has no code for SBL. With that of C, a debugger in a monster's frame still evaluates the game's expressions.
  builder_.createCompileUnit(llvm::dwarf::DW_LANG_C99, file_of(main_file), "gfc",
                             /*isOptimized=*/!flat.is_cold, /*Flags=*/"", /*RV=*/0);
}

llvm::DIFile* Dwarf::file_of(const SourceFile& source) {
  llvm::DIFile*& file = files_[&source];
  if (file == nullptr)
    file = builder_.createFile(source.path().filename().string(), source.path().parent_path().string());
  return file;
}

llvm::DISubprogram* Dwarf::new_subprogram(llvm::StringRef name, Span heading, bool is_exported) {
  llvm::DIFile* file = file_of(*heading.file);
  return builder_.createFunction(file, name, /*LinkageName=*/"", file, line_of(heading),
                                 builder_.createSubroutineType(builder_.getOrCreateTypeArray({})), line_of(heading),
                                 llvm::DINode::FlagZero,
                                 llvm::DISubprogram::toSPFlags(!is_exported, /*IsDefinition=*/true, !flat_.is_cold));
}

llvm::DISubprogram* Dwarf::subprogram_of(ir::FunctionId id) {
  llvm::DISubprogram*& subprogram = subprograms_[id];
  if (subprogram == nullptr) subprogram = new_subprogram(flat_.functions[id].name, flat_.functions[id].span, false);
  return subprogram;
}

llvm::DILocation* Dwarf::location_in(llvm::DISubprogram* function, Span span, llvm::DILocation* call) {
  // A monster's function can hold code that it inherits from another file.
  llvm::DIFile* file = file_of(*span.file);
  llvm::DIScope* scope = function;
  if (file != function->getFile()) scope = builder_.createLexicalBlockFile(function, file);
  return llvm::DILocation::get(function->getContext(), line_of(span), /*Column=*/0, scope, call);
}

llvm::DILocation* Dwarf::describe(ir::FunctionId id, llvm::Function& function) {
  const Span heading = flat_.functions[id].span;
  if (heading.file == nullptr) return nullptr;
  function.setSubprogram(subprogram_of(id));
  return location_in(function.getSubprogram(), heading);
}

llvm::DILocation* Dwarf::locate(ir::FunctionId id, const ir::Instruction& instruction) {
  return locate(id, instruction.span, instruction.inlined_call);
}

llvm::DILocation* Dwarf::locate(ir::FunctionId id, Span span, std::uint32_t inlined_call) {
  if (inlined_call == 0) return span.file == nullptr ? nullptr : location_in(subprogram_of(id), span);
  const ir::FunctionId callee = flat_.inlined_calls[inlined_call - 1].callee;
  llvm::DILocation* site = site_of(id, inlined_call);
  // A built-in function counts as part of the line that calls it.
  const bool has_source = span.file != nullptr && flat_.functions[callee].span.file != nullptr;
  return has_source && site != nullptr ? location_in(subprogram_of(callee), span, site) : site;
}

llvm::DILocation* Dwarf::site_of(ir::FunctionId id, std::uint32_t inlined_call) {
  const auto [entry, is_new] = sites_.try_emplace({id, inlined_call});
  if (!is_new) return entry->second;
  const ir::InlinedCall& call = flat_.inlined_calls[inlined_call - 1];
  // Two calls on one line are two frames, so their locations must not be merged.
  if (const llvm::DILocation* line = locate(id, call.span, call.outer))
    entry->second = llvm::MDNode::replaceWithDistinct(line->clone());
  return entry->second;
}

void Dwarf::forget_lines_of_loads(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (llvm::isa<llvm::LoadInst>(instruction)) instruction.dropLocation();
  }
}

void Dwarf::describe_entry_point(const ir::Monster& monster, llvm::Function& function) {
  function.setSubprogram(new_subprogram(function.getName(), monster.span, function.hasExternalLinkage()));
  llvm::DILocation* heading = location_in(function.getSubprogram(), monster.span);
  for (llvm::Instruction& instruction : llvm::instructions(function)) instruction.setDebugLoc(heading);
}

}  // namespace gfc::codegen
