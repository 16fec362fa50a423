#include <bit>

#include <gfc/atom_reader.h>
#include <gfc/atom_writer.h>

namespace gfc::runtime {

void AtomWriter::f64(double value) { integer(std::bit_cast<std::uint64_t>(value), 8); }

void AtomWriter::text(std::string_view value) {
  count(value.size());
  bytes(value);
  pad();
}

void AtomWriter::patch_u32(std::size_t offset, std::uint32_t value) {
  AtomWriter patch;
  patch.u32(value);
  bytes_.replace(offset, patch.size(), patch.bytes_);
}

std::uint32_t AtomWriter::open(std::string_view tag) {
  const std::uint32_t start = size();
  bytes(tag);
  u32(0);
  return start;
}

std::uint32_t AtomWriter::close(std::uint32_t start) {
  pad();
  const std::uint32_t atom_size = size() - start;
  patch_u32(start + atom_header_size - sizeof atom_size, atom_size);
  return atom_size;
}

void AtomWriter::patch_checksum(std::size_t offset) {
  patch_u32(offset, checksum_of(as_bytes(bytes_).subspan(offset + sizeof(std::uint32_t))));
}

void AtomWriter::integer(std::uint64_t value, int size) {
  for (int byte = size - 1; byte >= 0; --byte) bytes_ += static_cast<char>(value >> (byte * 8));
}

void AtomWriter::pad() {
  while (bytes_.size() % atom_alignment != 0) u8(0);
}

}  // namespace gfc::runtime
