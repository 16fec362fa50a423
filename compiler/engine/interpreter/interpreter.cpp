#include "engine/interpreter/interpreter.h"

#include "ir/abi/c_names.h"

namespace gfc::engine {

runtime::bytecode::File BytecodeExecutable::verified_bytecode(const ir::Module& flat, ir::Effort effort) {
  return ir::read_back(ir::encode_bytecode(ir::compile_to_bytecode(flat, ir::SourcePlaces::kept, effort)));
}

void BytecodeExecutable::load(const ir::Module& flat, ir::Effort effort, runtime::bytecode::File file,
                              runtime::bytecode::Host host) {
  // Probes and unoptimised code burn more fuel, but cost a monster no more work. So they are left to the limit on that.
  if (flat.probing != ir::Probing::none || effort == ir::Effort::least) host.fuel = INT64_MAX / 2;
  code_.emplace(std::move(file), std::move(host), large_entry_pool());
  for (const sbl_type& type : code_->types()) types_by_name_.emplace(type.name, &type);
}

Interpreter::Interpreter(const ir::Module& flat, const ir::Externs& externs, ir::Effort effort) {
  runtime::bytecode::File file = verified_bytecode(flat, effort);
  runtime::bytecode::Host host{.is_trusting = true};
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
  load(flat, effort, std::move(file), std::move(host));
}

}  // namespace gfc::engine
