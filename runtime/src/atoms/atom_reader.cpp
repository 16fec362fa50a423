#include <bit>

#include <gfc/atom_reader.h>

namespace gfc::runtime {

std::uint32_t checksum_of(Bytes bytes) {
  std::uint32_t sum = 0x811C9DC5;
  for (const std::byte byte : bytes) sum = (sum ^ std::to_integer<std::uint32_t>(byte)) * 0x01000193;
  return sum;
}

AtomReader AtomReader::open(std::string_view tag) {
  if (!next_is(tag)) fail();
  bytes(tag.size());
  const std::uint32_t size = u32();
  if (size < atom_header_size) fail();
  return {bytes(size - atom_header_size), this};
}

bool AtomReader::next_is(std::string_view tag) const { return as_text(rest_).starts_with(tag); }

std::uint8_t AtomReader::u8() { return static_cast<std::uint8_t>(integer(1)); }

std::uint16_t AtomReader::u16() { return static_cast<std::uint16_t>(integer(2)); }

std::uint32_t AtomReader::u32() { return static_cast<std::uint32_t>(integer(4)); }

double AtomReader::f64() { return std::bit_cast<double>(integer(8)); }

Bytes AtomReader::bytes(std::size_t count) {
  if (count > rest_.size()) {
    fail();
    return {};
  }
  const Bytes taken = rest_.first(count);
  rest_ = rest_.subspan(count);
  return taken;
}

std::string_view AtomReader::text() {
  const Bytes characters = bytes(u32());
  bytes((atom_alignment - characters.size() % atom_alignment) % atom_alignment);
  return as_text(characters);
}

std::uint32_t AtomReader::count(std::size_t item_size) {
  const std::uint32_t items = u32();
  if (items <= rest_.size() / item_size) return items;
  fail();
  return 0;
}

void AtomReader::zeros(std::size_t count) {
  if (as_text(bytes(count)).find_first_not_of('\0') != std::string_view::npos) fail();
}

void AtomReader::checksum() {
  if (const std::uint32_t stored = u32(); stored != checksum_of(rest_)) fail();
}

void AtomReader::fail() {
  rest_ = {};
  failed_ = true;
  if (parent_ != nullptr) parent_->fail();
}

std::uint64_t AtomReader::integer(std::size_t size) {
  std::uint64_t value = 0;
  for (const std::byte byte : bytes(size)) value = value << 8U | std::to_integer<std::uint64_t>(byte);
  return value;
}

}  // namespace gfc::runtime
