#include <algorithm>

#include <gfc/detail/bytecode_reader.h>
#include <gfc/versioned_file.h>

#include "verifier.h"

namespace gfc::runtime::bytecode {

std::uint64_t Reader::number(std::uint64_t most) {
  constexpr std::uint32_t digit_bits = 7, more = 1U << digit_bits;
  std::uint64_t value = 0;
  for (std::uint32_t shift = 0; shift < 64; shift += digit_bits) {
    const std::uint8_t byte = in_.u8();
    value |= std::uint64_t{byte % more} << shift;
    if (value > most) break;
    if (byte < more) return value;
  }
  in_.fail();
  return 0;
}

std::size_t Reader::count(std::size_t element_size) {
  const std::uint64_t elements = number(std::min<std::uint64_t>(in_.left(), memory_left_ / element_size));
  memory_left_ -= elements * element_size;
  return static_cast<std::size_t>(elements);
}

void Reader::read(std::string& text) { text = as_text(in_.bytes(static_cast<std::size_t>(number(in_.left())))); }

std::optional<File> read_file(Bytes bytes, std::string& why) {
  if (!AtomReader(bytes).next_is(file_tag)) {
    why = bytes.empty() ? "the file is empty" : "this is not bytecode, which `gfc build --emit bytecode` writes";
    return std::nullopt;
  }
  const std::optional<Bytes> contents = open_checked_atom(bytes, file_version, "the file", why);
  if (!contents) return std::nullopt;
  AtomReader in(*contents);
  File file;
  const bool is_read = Reader::read_all(in.text(), file);
  if (!in.at_end()) file.sources = in.text();
  const bool is_whole = is_read && !in.failed() && in.at_end();
  why = is_whole ? unsound_declaration_in(file) : "its encoding";
  if (why.empty()) why = unsound_code_in(file);
  if (why.empty()) return file;
  why.insert(0, "the file is damaged in ");
  return std::nullopt;
}

}  // namespace gfc::runtime::bytecode
