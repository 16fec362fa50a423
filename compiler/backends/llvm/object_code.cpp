#include "backends/llvm/object_code.h"

#include <stdexcept>

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>

#include "backends/llvm/cache.h"
#include "backends/llvm/elf_joining.h"
#include "backends/llvm/lower.h"
#include "backends/llvm/pipeline.h"
#include "ir/pieces/spelling.h"
#include "support/threads.h"

namespace gfc::codegen {
namespace {

/// One module of LLVM's on its way to a file, for any processor of the target's kind.
class Compilation {
 public:
  Compilation(const llvm::Triple& triple, llvm::CodeGenOptLevel level) {
    std::string error;
    llvm::TargetOptions options;
    options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
    machine.reset(llvm::TargetRegistry::lookupTarget(triple, error)
                      ->createTargetMachine(triple, "", "", options, llvm::Reloc::PIC_, std::nullopt, level));
    module = empty_module(context, *machine);
  }

  std::string write(Form form) const {
    llvm::SmallString<0> bytes;
    {
      llvm::raw_svector_ostream stream(bytes);
      llvm::legacy::PassManager passes;
      const auto kind = form == Form::object ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile;
      if (form == Form::llvm_text) {
        module->print(stream, nullptr);
      } else if (machine->addPassesToEmitFile(passes, stream, nullptr, kind)) {
        throw std::runtime_error("LLVM cannot write files for this machine");
      }
      passes.run(*module);
    }
    return std::string(bytes);
  }

  llvm::LLVMContext context;
  std::unique_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<llvm::Module> module;
};

std::string object_of_piece(ir::Piece piece, const llvm::Triple& triple, ir::DebugInfo debug_info) {
  Compilation compilation(triple, backend_level(piece));
  compilation.context.setDiscardValueNames(true);
  const bool is_cold = piece.module.is_cold;
  lower_piece(std::move(piece), *compilation.module, *compilation.machine, debug_info);
  finish_module(*compilation.module, *compilation.machine, is_cold);
  return compilation.write(Form::object);
}

std::string object_of_descriptors(const ir::Module& flat, const std::vector<ir::PieceNumbers>& numbers,
                                  const llvm::Triple& triple) {
  const Compilation compilation(triple, llvm::CodeGenOptLevel::None);
  lower_descriptors(flat, numbers, *compilation.module);
  return compilation.write(Form::object);
}

}  // namespace

bool can_join_objects(const llvm::Triple& triple) {
  return triple.isOSBinFormatELF() && triple.isArch64Bit() && triple.isLittleEndian() && !triple.isX32() &&
         triple.getEnvironment() != llvm::Triple::GNUILP32;
}

std::string object_from_pieces(const ir::Module& flat, const llvm::Triple& triple, ir::DebugInfo debug_info,
                               const Resources& resources) {
  const ir::PiecePlan plan(flat);
  const std::size_t count = plan.pieces.size();
  Cache* const cache = resources.cache;
  std::vector<ir::PieceNumbers> numbers(count);
  std::vector<Cache::Key> keys(count);
  std::vector<std::optional<ir::Piece>> uncompiled(count);
  // The descriptors come last.
  std::vector<std::string> objects(count + 1);
  for_each_index(count, resources.threads, [&](std::size_t index) {
    ir::Piece piece = cut_piece(flat, plan, index, debug_info);
    numbers[index] = piece.numbers;
    if (cache != nullptr) {
      keys[index] = cache->key_for({"piece", triple.str(), ir::spelling_of(piece, debug_info)});
      objects[index] = cache->find(keys[index]).value_or("");
    }
    if (objects[index].empty()) uncompiled[index] = std::move(piece);
  });
  for_each_index(count + 1, resources.threads, [&](std::size_t index) {
    if (index == count) {
      objects[index] = object_of_descriptors(flat, numbers, triple);
    } else if (uncompiled[index]) {
      objects[index] = object_of_piece(std::move(*uncompiled[index]), triple, debug_info);
      if (cache != nullptr) cache->store(keys[index], objects[index]);
    }
  });
  return join_elf_objects(objects);
}

std::string compile_whole(const ir::Module& flat, Form form, const llvm::Triple& triple, ir::DebugInfo debug_info,
                          Cache* cache) {
  const Compilation compilation(triple, backend_level(flat));
  lower(flat, *compilation.module, *compilation.machine, debug_info);
  Cache::Key key;
  if (cache != nullptr) {
    std::string bitcode;
    llvm::raw_string_ostream stream(bitcode);
    llvm::WriteBitcodeToFile(*compilation.module, stream);
    const std::string effort = std::to_string(static_cast<int>(compilation.machine->getOptLevel()));
    key = cache->key_for({"whole", effort, flat.is_cold ? "cold" : "", bitcode});
    if (std::optional<std::string> known = cache->find(key)) return std::move(*known);
  }
  finish_module(*compilation.module, *compilation.machine, flat.is_cold);
  std::string bytes = compilation.write(form);
  if (cache != nullptr) cache->store(key, bytes);
  return bytes;
}

}  // namespace gfc::codegen
