#include "engine/interpreter/interpreter.h"

#include <deque>

#include <gfc/detail/loaded_code.h>

#include "backends/bytecode/bytecode.h"
#include "engine/interpreter/foreign_function.h"
#include "ir/abi/c_names.h"

namespace gfc::engine {
namespace {

class Interpreter final : public ir::Executable {
 public:
  Interpreter(const ir::Module& flat, const ir::Externs& externs) {
    runtime::bytecode::File file = ir::read_back(ir::encode_bytecode(ir::compile_to_bytecode(flat)));
    runtime::bytecode::Host host{.is_trusting = true};
    host.fuel = fuel_for(flat);
    for (const runtime::bytecode::Extern& declared : file.externs)
      host.externs.push_back(functions_.emplace_back(file, declared, externs.at(declared.name)).entry());
    const auto bind = [&]<typename Pointer>(std::string_view name, Pointer& pointer) {
      const auto found = externs.find(ir::extern_name(flat, name));
      if (found != externs.end()) pointer = reinterpret_cast<Pointer>(found->second);
    };
    bind(ir::print_extern, host.print);
    bind(ir::note_extern, host.note);
    bind(ir::send_extern, host.send);
    bind(ir::spawn_extern, host.spawn);
    bind(ir::find_extern, host.find);
    code_.emplace(std::move(file), std::move(host), large_entry_pool());
    for (const sbl_type& type : code_->types()) types_.emplace(type.name, &type);
  }

  const sbl_type& type_of(const ir::Monster& monster) override { return *types_.at(monster.name); }
  decltype(sbl_program::log) log() override { return code_->log(); }

 private:
  std::deque<ForeignFunction> functions_;
  std::optional<runtime::bytecode::LoadedCode> code_;
  std::map<std::string_view, const sbl_type*> types_;
};

}  // namespace

std::int64_t fuel_for(const ir::Module& flat) {
  return flat.probing == ir::Probing::none ? runtime::bytecode::fuel_limit : INT64_MAX / 2;
}

std::unique_ptr<ir::Executable> interpret(const ir::Module& flat, const ir::Externs& externs) {
  return std::make_unique<Interpreter>(flat, externs);
}

}  // namespace gfc::engine
