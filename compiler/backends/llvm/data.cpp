#include "backends/llvm/data.h"

#include <gfc/program.h>

#include "ir/abi/c_names.h"
#include "ir/abi/keys.h"
#include "ir/optimise/crowd.h"

namespace gfc::codegen {
namespace {

/// LLVM pads a struct as C does, so the members need only be in the order of gfc/sbl.h and gfc/program.h.
llvm::Constant* c_struct(std::initializer_list<llvm::Constant*> members) {
  return llvm::ConstantStruct::getAnon(members);
}

constexpr const char *texts_name = "sbl.texts.", *text_type_name = "sbl.text_type.", *events_name = "sbl.events.";

std::string name_of_table(const ir::PieceNumbers& numbers) { return "sbl.numbers.of." + numbers.piece + '.'; }

}  // namespace

llvm::Type* Data::value_type(ir::Type type) {
  return type == ir::Type::boolean ? llvm::Type::getInt1Ty(context_) : memory_type(type);
}

std::vector<llvm::Constant*> Data::record_members(ir::Type type,
                                                  const std::function<llvm::Constant*(std::uint32_t)>& part) {
  const auto zeros = [&](unsigned bits, std::uint32_t count) {
    return llvm::Constant::getNullValue(llvm::ArrayType::get(llvm::Type::getIntNTy(context_, bits), count));
  };
  // The first takes no room, and aligns the whole.
  std::vector<llvm::Constant*> members{zeros(32, 0)};
  for (std::uint32_t i = 0; i < flat_.types.part_count(type); ++i) {
    members.push_back(part(i));
    if (const std::uint32_t padding = flat_.types.padding_after(type, i)) members.push_back(zeros(8, padding));
  }
  return members;
}

llvm::Type* Data::memory_type(ir::Type type) {
  const ir::TypeInfo& info = flat_.types[type];
  if (flat_.types.is_record(type)) {
    const auto zero_of = [&](std::uint32_t i) {
      return llvm::Constant::getNullValue(memory_type(info.fields[i].type));
    };
    if (!records_.contains(type))
      records_[type] = llvm::ConstantStruct::getTypeForElements(record_members(type, zero_of));
    return records_[type];
  }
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
  if (known == nullptr && flat_.types.is_record(constant.type)) {
    known = llvm::ConstantStruct::getAnon(
        record_members(constant.type, [&](std::uint32_t i) { return in_memory(flat_.aggregates[constant.bits][i]); }));
  } else if (known == nullptr) {
    std::vector<llvm::Constant*> elements;
    for (const ir::Operand& element : flat_.aggregates[constant.bits]) elements.push_back(in_memory(element));
    known = llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(memory_type(constant.type)), elements);
  }
  return known;
}

llvm::Constant* Data::address_of(const ir::Operand& constant) {
  if (piece_ != nullptr && ir::is_table_of_numbers(flat_, constant)) return borrow(name_of_table(piece_->numbers));
  return global(in_memory(constant));
}

llvm::Constant* Data::names_of(ir::Type type) {
  if (piece_ != nullptr && type == ir::Type::text) return borrow(texts_name);
  llvm::Constant*& known = names_[type];
  if (known == nullptr) {
    std::vector<llvm::Constant*> names;
    for (const std::string& name : flat_.types[type].names) names.push_back(string(name));
    known = array(names);
  }
  return known;
}

llvm::Constant* Data::variables(const auto& fields) {
  std::vector<llvm::Constant*> all;
  all.reserve(fields.size());
  for (const auto& field : fields)
    all.push_back(c_struct({string(field.name), descriptor_of(field.type), word(field.offset)}));
  return array(all);
}

llvm::Constant* Data::descriptor_of(ir::Type type) {
  if (piece_ != nullptr && type == ir::Type::text) return borrow(text_type_name);
  llvm::Constant*& known = descriptors_[type];
  if (known != nullptr) return known;
  const ir::TypeInfo& info = flat_.types[type];
  const bool has_elements = info.kind == SBL_ARRAY || info.kind == SBL_LIST, is_struct = info.kind == SBL_STRUCT;
  return known = global(c_struct({word(info.kind), word(info.size), word(info.count()),
                                  has_elements ? descriptor_of(info.element) : null(), names_of(type),
                                  is_struct ? string(info.name) : null(), is_struct ? variables(info.fields) : null(),
                                  is_struct ? address_of(flat_.defaults.at(type)) : null()}));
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

llvm::Constant* Data::parameters(const ir::Monster& monster) {
  std::vector<llvm::Constant*> all;
  for (const ir::Field& field : flat_.parameters_of(monster)) {
    all.push_back(
        c_struct({string(field.name), descriptor_of(field.type),
                  field.default_value.is_constant() ? address_of(field.default_value) : null(), string(field.comment),
                  word(field.offset), word(flat_.fields[*monster.given].offset + all.size())}));
  }
  return array(all);
}

llvm::Constant* Data::type_named(const std::string& monster) {
  return module_.getOrInsertGlobal(ir::descriptor_name(monster), llvm::Type::getInt32Ty(context_));
}

llvm::Constant* Data::description_of(ir::EventId id) {
  const ir::Event& event = flat_.events[id];
  return c_struct(
      {string(event.name), variables(event.parameters), word(event.parameters.size()), word(event.size), word(id)});
}

llvm::Constant* Data::events() {
  if (events_ != nullptr) return events_;
  std::vector<llvm::Constant*> all(flat_.events.size());
  for (ir::EventId id = 0; id < all.size(); ++id) all[id] = description_of(id);
  return events_ = array(all);
}

llvm::Constant* Data::event(ir::EventId id) {
  return llvm::ConstantExpr::getInBoundsGetElementPtr(description_of(id)->getType(), borrow(events_name), word(id));
}

void Data::define_descriptors(const std::vector<ir::PieceNumbers>& numbers) {
  for (const ir::Monster& monster : flat_.monsters) define_type(monster);
  if (!flat_.recorded_sources.empty()) {
    llvm::GlobalVariable* variable = define_export(log_name, null());
    variable->setConstant(false);
    // The JIT has no sbl_program in its module, and finds the variable by its name.
    variable->setVisibility(flat_.program_name.empty() ? llvm::GlobalValue::DefaultVisibility
                                                       : llvm::GlobalValue::HiddenVisibility);
  }
  if (!flat_.program_name.empty()) define_program();
  if (numbers.empty()) return;
  lend(texts_name, names_of(ir::Type::text));
  lend(text_type_name, descriptor_of(ir::Type::text));
  if (!flat_.events.empty()) lend(events_name, events());
  for (const ir::PieceNumbers& table : numbers) {
    if (!table.values.empty())
      share_with_pieces(*define_export(name_of_table(table), llvm::ConstantDataArray::get(context_, table.values)));
  }
}

llvm::GlobalVariable* Data::borrow(const std::string& name) {
  // With no size, a load from it cannot be hoisted out of the rare path that needs it.
  llvm::GlobalVariable* variable = module_.getOrInsertGlobal(name, llvm::ArrayType::get(word(0)->getType(), 0));
  variable->setConstant(true);
  share_with_pieces(*variable);
  return variable;
}

void Data::lend(const std::string& name, llvm::Constant* variable) {
  auto& own = llvm::cast<llvm::GlobalVariable>(*variable);
  if (llvm::GlobalVariable* borrowed = module_.getNamedGlobal(name)) {
    borrowed->replaceAllUsesWith(&own);
    borrowed->eraseFromParent();
  }
  own.setName(name);
  share_with_pieces(own);
}

llvm::Constant* Data::function_named(const std::string& name, bool is_exported) {
  if (llvm::Function* defined = module_.getFunction(name)) return defined;
  auto* declared = llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context_), false),
                                          llvm::GlobalValue::ExternalLinkage, name, module_);
  if (!is_exported) share_with_pieces(*declared);
  return declared;
}

void Data::define_type(const ir::Monster& monster) {
  const HiddenEntryPoints hidden(monster);
  const std::vector<ir::Field> fields = flat_.variables_of(monster);
  const ir::EntryPoints entry(monster);
  const std::endian order = module_.getDataLayout().isBigEndian() ? std::endian::big : std::endian::little;
  llvm::Constant* hash = llvm::ConstantInt::get(llvm::Type::getInt64Ty(context_), monster.layout_hash_for(order));
  const auto key_words = ir::keys_of(flat_, monster);
  llvm::Constant* keys = global(llvm::ConstantDataArray::get(context_, llvm::ArrayRef(key_words)));
  llvm::Constant* type =
      c_struct({word(SBL_TYPE_VERSION),
                word(monster.size),
                string(monster.name),
                function_named(entry.init, true),
                function_named(entry.tick, true),
                function_named(entry.tick_all, true),
                descriptor_of(monster.state_type),
                descriptor_of(ir::Type::text),
                variables(fields),
                traps(),
                word(fields.size()),
                word(flat_.traps.size()),
                hash,
                function_named(hidden.deliver, false),
                function_named(hidden.stop, false),
                events(),
                word(flat_.events.size()),
                word(monster.schema.size()),
                monster.schema.empty() ? null() : string(monster.schema),
                monster.given ? function_named(hidden.start, false) : function_named(entry.init, true),
                parameters(monster),
                keys,
                word(flat_.parameters_of(monster).size()),
                word(monster.ancestors.size() + 1),
                null(),
                null(),
                ir::has_step(flat_, monster) ? borrow(hidden.crowd_code) : null()});
  define_export(entry.type, type);
}

void Data::define_program() {
  std::vector<llvm::Constant*> types;
  types.reserve(flat_.monsters.size());
  for (const ir::Monster& monster : flat_.monsters)
    types.push_back(module_.getNamedGlobal(ir::EntryPoints(monster).type));
  const std::string& sources = flat_.recorded_sources;
  define_export(ir::ProgramNames(flat_).descriptor,
                c_struct({word(SBL_PROGRAM_VERSION), word(flat_.tick_rate), array(types), events(), word(types.size()),
                          word(flat_.events.size()), null(), sources.empty() ? null() : log(),
                          sources.empty() ? null() : string(sources), word(sources.size())}));
}

llvm::Constant* Data::log() {
  if (llvm::Constant* known = module_.getNamedGlobal(log_name)) return known;
  llvm::GlobalVariable* variable = module_.getOrInsertGlobal(log_name, null()->getType());
  share_with_pieces(*variable);
  return variable;
}

llvm::GlobalVariable* Data::define_export(const std::string& name, llvm::Constant* value) {
  llvm::GlobalVariable* exported = module_.getOrInsertGlobal(name, value->getType());
  exported->replaceInitializer(value);
  exported->setConstant(true);
  return exported;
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
