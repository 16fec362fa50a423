#include "backends/llvm/data.h"

#include <gfc/program.h>

#include "ir/abi/c_names.h"

namespace gfc::codegen {
namespace {

/// LLVM pads a struct as C does, so the members need only be in the order of gfc/sbl.h and gfc/program.h.
llvm::Constant* c_struct(std::initializer_list<llvm::Constant*> members) {
  return llvm::ConstantStruct::getAnon(members);
}

}  // namespace

llvm::Type* Data::value_type(ir::Type type) {
  return type == ir::Type::boolean ? llvm::Type::getInt1Ty(context_) : memory_type(type);
}

llvm::Type* Data::memory_type(ir::Type type) {
  const ir::TypeInfo& info = flat_.types[type];
  if (flat_.types.is_aggregate(type)) return llvm::ArrayType::get(memory_type(info.element), info.length);
  if (type == ir::Type::none) return llvm::Type::getVoidTy(context_);
  return type == ir::Type::real ? llvm::Type::getFloatTy(context_) : llvm::Type::getIntNTy(context_, info.size * 8);
}

llvm::Constant* Data::scalar(const ir::Operand& constant) {
  if (constant.type == ir::Type::real) return llvm::ConstantFP::get(context_, llvm::APFloat(constant.as_real()));
  return llvm::ConstantInt::get(value_type(constant.type), constant.bits);
}

llvm::Constant* Data::in_memory(const ir::Operand& constant) {
  if (constant.type == ir::Type::boolean) return llvm::ConstantInt::get(memory_type(constant.type), constant.bits);
  if (!flat_.types.is_aggregate(constant.type)) return scalar(constant);
  llvm::Constant*& known = aggregates_[constant.bits];
  if (known == nullptr) {
    std::vector<llvm::Constant*> elements;
    for (const ir::Operand& element : flat_.aggregates[constant.bits]) elements.push_back(in_memory(element));
    known = llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(memory_type(constant.type)), elements);
  }
  return known;
}

llvm::Constant* Data::address_of(const ir::Operand& constant) { return global(in_memory(constant)); }

llvm::Constant* Data::names_of(ir::Type type) {
  llvm::Constant*& known = names_[type];
  if (known == nullptr) {
    std::vector<llvm::Constant*> names;
    for (const std::string& name : flat_.types[type].names) names.push_back(string(name));
    known = array(names);
  }
  return known;
}

llvm::Constant* Data::descriptor_of(ir::Type type) {
  const ir::TypeInfo& info = flat_.types[type];
  const bool is_array = flat_.types.is_array(type);
  return global(c_struct({word(info.kind), word(info.size), word(info.count()),
                          is_array ? descriptor_of(info.element) : null(), names_of(type)}));
}

llvm::Constant* Data::traps() {
  if (traps_ != nullptr) return traps_;
  std::vector<llvm::Constant*> sites;
  for (const ir::TrapSite& site : flat_.traps) {
    const auto [line, column] = site.span.start();
    sites.push_back(c_struct({string(describe(site.reason)), string(site.file()), word(line), word(column)}));
  }
  return traps_ = array(sites);
}

llvm::Constant* Data::variables(const std::vector<ir::Field>& fields) {
  std::vector<llvm::Constant*> all;
  all.reserve(fields.size());
  for (const ir::Field& field : fields)
    all.push_back(c_struct({string(field.name), descriptor_of(field.type), word(field.offset)}));
  return array(all);
}

llvm::Constant* Data::events() {
  if (events_ != nullptr) return events_;
  std::vector<llvm::Constant*> all;
  all.reserve(flat_.events.size());
  for (const ir::Event& event : flat_.events) {
    all.push_back(c_struct({string(event.name), variables(event.parameters), word(event.parameters.size()),
                            word(event.size), word(all.size())}));
  }
  return events_ = array(all);
}

llvm::Constant* Data::event(ir::EventId id) {
  auto* all = llvm::cast<llvm::GlobalVariable>(events());
  return llvm::ConstantExpr::getInBoundsGetElementPtr(all->getValueType(), all, llvm::ArrayRef{word(0), word(id)});
}

void Data::define_type(const ir::Monster& monster, llvm::Function* deliver, llvm::Function* stop) {
  const std::vector<ir::Field> fields = flat_.variables_of(monster);
  const ir::EntryPoints entry(monster);
  const std::endian order = module_.getDataLayout().isBigEndian() ? std::endian::big : std::endian::little;
  llvm::Constant* hash = llvm::ConstantInt::get(llvm::Type::getInt64Ty(context_), monster.layout_hash_for(order));
  llvm::Constant* type =
      c_struct({word(SBL_TYPE_VERSION), word(monster.size), string(monster.name), module_.getFunction(entry.init),
                module_.getFunction(entry.tick), module_.getFunction(entry.tick_all), descriptor_of(monster.state_type),
                descriptor_of(ir::Type::text), variables(fields), traps(), word(fields.size()),
                word(flat_.traps.size()), hash, deliver, stop, events(), word(flat_.events.size()),
                word(monster.schema.size()), monster.schema.empty() ? null() : string(monster.schema)});
  define_export(entry.type, type);
}

void Data::define_program() {
  std::vector<llvm::Constant*> types;
  types.reserve(flat_.monsters.size());
  for (const ir::Monster& monster : flat_.monsters)
    types.push_back(module_.getNamedGlobal(ir::EntryPoints(monster).type));
  define_export(ir::ProgramNames(flat_).descriptor,
                c_struct({word(SBL_PROGRAM_VERSION), word(flat_.tick_rate), array(types), events(), word(types.size()),
                          word(flat_.events.size()), null()}));
}

void Data::define_export(const std::string& name, llvm::Constant* value) {
  llvm::GlobalVariable* exported = module_.getOrInsertGlobal(name, value->getType());
  exported->setInitializer(value);
  exported->setConstant(true);
}

llvm::Constant* Data::word(std::uint64_t value) {
  return llvm::ConstantInt::get(llvm::Type::getInt32Ty(context_), value);
}

llvm::Constant* Data::null() { return llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(context_)); }

llvm::Constant* Data::string(std::string_view text) {
  return global(llvm::ConstantDataArray::getString(context_, text));
}

llvm::Constant* Data::global(llvm::Constant* value) {
  llvm::Constant*& known = globals_[value];
  if (known == nullptr) {
    auto* variable =
        new llvm::GlobalVariable(module_, value->getType(), true, llvm::GlobalValue::PrivateLinkage, value, "data.");
    variable->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    known = variable;
  }
  return known;
}

llvm::Constant* Data::array(const std::vector<llvm::Constant*>& elements) {
  if (elements.empty()) return null();
  return global(llvm::ConstantArray::get(llvm::ArrayType::get(elements.front()->getType(), elements.size()), elements));
}

}  // namespace gfc::codegen
