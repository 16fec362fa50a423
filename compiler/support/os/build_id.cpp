#include "support/os/build_id.h"

#include <cstring>
#include <link.h>
#include <span>
#include <string_view>

namespace gfc::os {
namespace {

std::string build_id_in(std::string_view notes, std::size_t alignment) {
  const auto padded = [&](std::size_t size) { return (size + alignment - 1) / alignment * alignment; };
  constexpr std::string_view owner(ELF_NOTE_GNU, sizeof ELF_NOTE_GNU);
  for (ElfW(Nhdr) note{}; notes.size() >= sizeof note;) {
    std::memcpy(&note, notes.data(), sizeof note);
    const std::size_t start = padded(sizeof note + note.n_namesz);
    if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note, note.n_namesz) == owner)
      return std::string(notes.substr(start, note.n_descsz));
    notes.remove_prefix(std::min(notes.size(), padded(start + note.n_descsz)));
  }
  return "";
}

}  // namespace

std::string build_id() {
  std::string id;
  // The first object is the program itself, and a result other than 0 stops there.
  const auto read_notes = [](dl_phdr_info* program, std::size_t /*size*/, void* result) {
    for (const ElfW(Phdr) & segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
      if (segment.p_type != PT_NOTE) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
      const auto* notes = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
      *static_cast<std::string*>(result) += build_id_in({notes, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
    }
    return 1;
  };
  dl_iterate_phdr(read_notes, &id);
  return id;
}

}  // namespace gfc::os
