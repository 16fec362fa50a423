#include "core/parse_context.h"
#include "support/text.h"

namespace gfc {
namespace {

std::string remedy_for(const SourceFile& file) {
  const DecodedText& decoded = file.decoded();
  if (decoded.has_byte_order_mark) return "the file's byte order mark sets that encoding, so type this character again";
  if (extension_of(file.path()) == ".toml") return "TOML has no other encoding, so save the file as UTF-8";
  if (extension_of(file.path()) == ".po")
    return "gfc reads translations as UTF-8, so convert the file with `msgconv --to-code=UTF-8`";
  if (decoded.encoding != utf8) return "correct the file's `encoding` in gfc.toml, or type this character again";
  return "type this character again, or if the whole file is in another encoding, name it in gfc.toml with a line "
         R"(such as `encoding = "windows-1252"`)";
}

}  // namespace

bool require_text(const SourceFile& file, Diagnostics& diagnostics) {
  const auto character_at = [&](std::size_t offset) {
    const std::string_view rest = file.text().substr(offset);
    return file.whole().of(rest.substr(0, first_code_point(rest).size));
  };
  if (const std::size_t nul = file.text().find('\0'); nul != std::string_view::npos) {
    diagnostics.report(codes::not_text, character_at(nul),
                       "this file holds a NUL byte, so it is either binary, or UTF-16 without a byte order mark");
    return false;
  }
  const auto& invalid = file.decoded().first_invalid;
  if (!invalid) return true;
  diagnostics.report(codes::wrong_encoding, character_at(invalid->offset), "the byte 0x{:02X} is not valid {}; {}",
                     invalid->value, file.decoded().encoding, remedy_for(file));
  return false;
}

}  // namespace gfc
