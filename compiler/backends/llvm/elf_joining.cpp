// LLVM has no library that does only this: lld would bring the code generators of all its targets into gfc.

#include "backends/llvm/elf_joining.h"

#include <stdexcept>

#include <llvm/ADT/StringMap.h>
#include <llvm/Object/ELF.h>

namespace gfc::codegen {
namespace {

namespace elf = llvm::ELF;
using Elf = llvm::object::ELF64LE;
using ElfFile = llvm::object::ELF64LEFile;

template <typename Value>
Value well_formed(llvm::Expected<Value> part) {
  if (!part) throw std::logic_error("a bug in gfc made a bad object: " + llvm::toString(part.takeError()));
  return std::move(*part);
}

template <typename Record>
std::string_view bytes_of(const std::vector<Record>& records) {
  return {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)};
}

class ElfJoiner {
 public:
  void add(const ElfFile& file) {
    header_ = file.getHeader();
    const auto sections = well_formed(file.sections());
    std::vector<Placement> placements(sections.size());
    std::vector<Target> targets;
    for (std::size_t i = 1; i < sections.size(); ++i) {
      const std::uint32_t type = sections[i].sh_type;
      if (type != elf::SHT_SYMTAB && type != elf::SHT_STRTAB && type != elf::SHT_RELA)
        placements[i] = place(file, sections[i]);
    }
    for (const Elf::Shdr& section : sections) {
      if (section.sh_type == elf::SHT_SYMTAB) targets = add_symbols(file, section, placements);
    }
    for (const Elf::Shdr& section : sections) {
      if (section.sh_type != elf::SHT_RELA) continue;
      const Placement patched = placements.at(section.sh_info);
      const Elf::RelaRange relocations = well_formed(file.relas(section));
      for (Elf::Rela relocation : relocations) {
        const Target& target = targets.at(relocation.getSymbol(false));
        relocation.r_offset += patched.offset;
        relocation.r_addend += static_cast<std::int64_t>(target.addend);
        relocation.setSymbol(target.symbol, false);
        sections_[patched.section].relocations.push_back(relocation);
      }
    }
  }

  std::string finish() {
    const std::vector<std::uint32_t> new_numbers = put_local_symbols_first();
    const auto relocated = std::ranges::count_if(sections_, [](const auto& each) { return !each.relocations.empty(); });
    const auto symbol_table = static_cast<std::uint32_t>(sections_.size() + relocated), string_table = symbol_table + 1;
    std::string file(sizeof header_, '\0');
    std::vector<Elf::Shdr> headers(1);
    const auto append = [&](Elf::Shdr header, std::string_view bytes) {
      file.resize(llvm::alignTo(file.size(), header.sh_addralign));
      header.sh_offset = file.size();
      header.sh_size = bytes.size();
      if (header.sh_type != elf::SHT_NOBITS) file += bytes;
      headers.push_back(header);
    };
    for (const Section& section : llvm::drop_begin(sections_)) append(section.header, section.bytes);
    for (std::uint32_t index = 1; index < sections_.size(); ++index) {
      auto& [name, unused_header, unused_bytes, relocations, unused_symbol] = sections_[index];
      if (relocations.empty()) continue;
      for (Elf::Rela& relocation : relocations) relocation.setSymbol(new_numbers[relocation.getSymbol(false)], false);
      Elf::Shdr header = table_header(".rela" + name, elf::SHT_RELA, sizeof(Elf::Rela), symbol_table, index);
      header.sh_flags = elf::SHF_INFO_LINK;
      append(header, bytes_of(relocations));
    }
    const auto locals = static_cast<std::uint32_t>(std::ranges::count_if(symbols_, is_local));
    append(table_header(".symtab", elf::SHT_SYMTAB, sizeof(Elf::Sym), string_table, locals), bytes_of(symbols_));
    const Elf::Shdr strings = table_header(".strtab", elf::SHT_STRTAB, 0, 0, 0);
    append(strings, names_);

    file.resize(llvm::alignTo(file.size(), table_alignment));
    header_.e_shoff = file.size();
    header_.e_shnum = static_cast<std::uint16_t>(headers.size());
    header_.e_shstrndx = static_cast<std::uint16_t>(string_table);
    file.replace(0, sizeof header_, reinterpret_cast<const char*>(&header_), sizeof header_);
    return file.append(bytes_of(headers));
  }

 private:
  static constexpr std::uint64_t table_alignment = 8;

  /// All the inputs' sections of one name, end to end.
  struct Section {
    std::string name;
    Elf::Shdr header{};
    std::string bytes;
    std::vector<Elf::Rela> relocations;
    std::uint32_t symbol = 0;
  };
  /// Where a section of an input has gone.
  struct Placement {
    std::uint16_t section = 0;
    std::uint64_t offset = 0;
  };
  /// What a relocation against a symbol of an input now refers to.
  struct Target {
    std::uint32_t symbol = 0;
    std::uint64_t addend = 0;
  };

  static bool is_local(const Elf::Sym& symbol) { return symbol.getBinding() == elf::STB_LOCAL; }

  std::uint32_t add_name(std::string_view name) {
    const auto offset = static_cast<std::uint32_t>(names_.size());
    names_.append(name).push_back('\0');
    return offset;
  }

  std::uint32_t add_symbol(Elf::Sym symbol, std::string_view name) {
    symbol.st_name = name.empty() ? 0 : add_name(name);
    symbols_.push_back(symbol);
    return static_cast<std::uint32_t>(symbols_.size() - 1);
  }

  Elf::Shdr table_header(std::string_view name, std::uint32_t type, std::uint64_t entry_size, std::uint32_t link,
                         std::uint32_t info) {
    Elf::Shdr header{};
    header.sh_name = add_name(name);
    header.sh_type = type;
    header.sh_link = link;
    header.sh_info = info;
    header.sh_addralign = table_alignment;
    header.sh_entsize = entry_size;
    return header;
  }

  Placement place(const ElfFile& file, const Elf::Shdr& part) {
    const std::string name = well_formed(file.getSectionName(part)).str();
    if (part.sh_link != 0) throw std::logic_error("gfc cannot join the section " + name);
    const auto index =
        static_cast<std::uint16_t>(std::ranges::find(sections_, name, &Section::name) - sections_.begin());
    if (index == sections_.size()) {
      Elf::Sym symbol{};
      symbol.setBindingAndType(elf::STB_LOCAL, elf::STT_SECTION);
      symbol.st_shndx = index;
      sections_.push_back({name, part, {}, {}, add_symbol(symbol, "")});
      sections_.back().header.sh_name = add_name(name);
    }
    Section& whole = sections_[index];
    const std::uint64_t alignment = std::max<std::uint64_t>(part.sh_addralign, 1);
    whole.header.sh_addralign = std::max<std::uint64_t>(whole.header.sh_addralign, alignment);
    // LLVM rounds up the size of an unwind table, so none gets padding, which would read as its end.
    const std::uint64_t offset = llvm::alignTo(whole.bytes.size(), alignment);
    whole.bytes.resize(offset);
    if (part.sh_type != elf::SHT_NOBITS) whole.bytes += llvm::toStringRef(well_formed(file.getSectionContents(part)));
    whole.bytes.resize(offset + part.sh_size);
    return {index, offset};
  }

  std::vector<Target> add_symbols(const ElfFile& file, const Elf::Shdr& table,
                                  const std::vector<Placement>& placements) {
    const llvm::StringRef names = well_formed(file.getStringTableForSymtab(table));
    const Elf::SymRange symbols = well_formed(file.symbols(&table));
    std::vector<Target> targets(1);
    for (Elf::Sym symbol : symbols.drop_front()) {
      Target& target = targets.emplace_back();
      if (symbol.getType() == elf::STT_FILE) continue;
      const Placement home = placements.at(symbol.st_shndx);
      symbol.st_shndx = home.section;
      symbol.st_value += home.offset;
      const llvm::StringRef name = well_formed(symbol.getName(names));
      if (symbol.getType() == elf::STT_SECTION) {
        target = {sections_[home.section].symbol, home.offset};
      } else {
        target.symbol = is_local(symbol) ? add_symbol(symbol, name) : resolve(symbol, name);
      }
    }
    return targets;
  }

  std::uint32_t resolve(Elf::Sym global, llvm::StringRef name) {
    const auto [entry, is_new] = globals_.try_emplace(name);
    if (is_new) return entry->second = add_symbol(global, name);
    Elf::Sym& known = symbols_[entry->second];
    if (global.isUndefined()) return entry->second;
    if (known.isDefined()) throw std::logic_error("a bug in gfc defined a symbol twice: " + name.str());
    global.st_name = known.st_name;
    known = global;
    return entry->second;
  }

  /// Gives each symbol's new number.
  std::vector<std::uint32_t> put_local_symbols_first() {
    for (Elf::Sym& symbol : symbols_) {
      if (symbol.getVisibility() != elf::STV_HIDDEN) continue;
      if (symbol.isUndefined())
        throw std::logic_error(std::string("a bug in gfc left a symbol undefined: ") + &names_[symbol.st_name]);
      symbol.setBinding(elf::STB_LOCAL);
      symbol.setVisibility(elf::STV_DEFAULT);
    }
    std::vector<Elf::Sym> ordered;
    std::vector<std::uint32_t> new_numbers(symbols_.size());
    for (const bool wants_local : {true, false}) {
      for (std::size_t i = 0; i < symbols_.size(); ++i) {
        if (is_local(symbols_[i]) != wants_local) continue;
        new_numbers[i] = static_cast<std::uint32_t>(ordered.size());
        ordered.push_back(symbols_[i]);
      }
    }
    symbols_ = std::move(ordered);
    return new_numbers;
  }

  Elf::Ehdr header_{};
  /// ELF reserves the first of each of these three.
  std::vector<Section> sections_{1};
  std::vector<Elf::Sym> symbols_{1};
  std::string names_{'\0'};
  llvm::StringMap<std::uint32_t> globals_;
};

}  // namespace

std::string join_elf_objects(const std::vector<std::string>& objects) {
  ElfJoiner joiner;
  for (const std::string& object : objects) joiner.add(well_formed(ElfFile::create(object)));
  return joiner.finish();
}

}  // namespace gfc::codegen
