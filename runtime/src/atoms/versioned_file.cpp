#include <gfc/versioned_file.h>

namespace gfc::runtime {

std::optional<Bytes> open_checked_atom(Bytes bytes, std::uint32_t known_version, const std::string& subject,
                                       std::string& why) {
  constexpr std::size_t tag_size = 4, contents_offset = atom_header_size + 2 * sizeof(std::uint32_t);
  AtomReader in(bytes);
  in.bytes(tag_size);
  const std::uint32_t size = in.u32(), version = in.u32();
  in.checksum();
  if (bytes.size() < contents_offset) {
    why = subject + " is cut short";
  } else if (size != bytes.size()) {
    why = (size > bytes.size() ? subject + " is cut short" : "other data follows " + subject) + ": it has " +
          std::to_string(bytes.size()) + " bytes, and should have " + std::to_string(size);
  } else if (version > known_version) {
    why = subject + " is of version " + std::to_string(version) + ", which is newer than this runtime";
  } else if (in.failed() || version != known_version) {
    why = subject + " is damaged: its checksum is wrong";
  } else {
    why.clear();
    return bytes.subspan(contents_offset);
  }
  return std::nullopt;
}

}  // namespace gfc::runtime
