#include "fuzz/mutation.h"

#include <array>
#include <cctype>
#include <string_view>
#include <vector>

#include <gfc/atom_reader.h>
#include <gfc/atom_writer.h>

#include "support/text.h"

namespace gfc::test::fuzz {
namespace {

constexpr std::array extremes{"0",
                              "1",
                              "-1",
                              "2",
                              "0.5",
                              "255",
                              "256",
                              "32767",
                              "65536",
                              "2147483647",
                              "2147483648",
                              "-2147483648",
                              "1e300",
                              "0.0000001",
                              "1e-320",
                              "4294967295",
                              "99999999999999999999"};
constexpr std::array signs{"+", "-", "*", "/", "%", "==", "<", ">=", "&&", "||", "!", "=", ",",    ".",
                           ":", "(", ")", "{", "}", "[",  "]", "\"", "\n", "/*", "#", "é", "\xFF", "😀"};

enum class Kind { number, word, sign };

struct Piece {
  std::size_t at;
  std::size_t size;
};

std::vector<Piece> pieces_of(std::string_view text, Kind kind) {
  std::vector<Piece> pieces;
  for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
    const char first = text[at];
    const Kind found = is_digit(first) ? Kind::number : is_in_name(first) ? Kind::word : Kind::sign;
    const auto goes_on = [&](char c) {
      return found == Kind::number ? is_digit(c) || c == '.' : found == Kind::word && is_in_name(c);
    };
    while (end < text.size() && goes_on(text[end])) ++end;
    if (found == kind && std::isspace(static_cast<unsigned char>(first)) == 0) pieces.push_back({at, end - at});
  }
  return pieces;
}

/// With its end.
Piece line_around(std::string_view text, std::size_t at) {
  const std::size_t begin = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return {begin, std::min(text.find('\n', at), text.size() - 1) + 1 - begin};
}

std::string with_line_changed(std::string text, std::mt19937& random) {
  const Piece line = line_around(text, random() % text.size());
  const std::string copy = text.substr(line.at, line.size);
  enum Change { deleted, moved, copied, count };
  const auto change = random() % count;
  if (change != copied) text.erase(line.at, line.size);
  if (change != deleted && !text.empty()) text.insert(line_around(text, random() % text.size()).at, copy);
  return text;
}

}  // namespace

std::string mutated_text(std::string text, std::mt19937& random) {
  if (text.empty()) return text;
  const auto any = [&](const auto& list) { return list[random() % list.size()]; };
  const Kind kind = any(std::array{Kind::number, Kind::word, Kind::word, Kind::sign});
  const std::vector<Piece> pieces = pieces_of(text, kind);
  if (pieces.empty() || random() % 3 == 0) return with_line_changed(std::move(text), random);
  const Piece piece = any(pieces), other = any(pieces);
  std::string replacement = text.substr(other.at, other.size);
  if (kind != Kind::word && random() % 2 == 0) replacement = kind == Kind::number ? any(extremes) : any(signs);
  return text.replace(piece.at, piece.size, replacement);
}

std::string mutated_bytes(std::string bytes, std::mt19937& random) {
  if (bytes.empty()) return bytes;
  char& byte = bytes[random() % bytes.size()];
  byte = static_cast<char>(random() % 2 == 0 ? byte + 1 : random());
  return bytes;
}

std::string sealed(std::string_view input) {
  constexpr std::size_t size_at = 4, version_ends = 12, checksum_ends = 16;
  if (input.size() < checksum_ends) return std::string(input);
  runtime::AtomWriter out;
  out.bytes(input);
  out.patch_u32(size_at, static_cast<std::uint32_t>(input.size()));
  // Scenes and movies had no checksum in their first version.
  if (input.starts_with("SBL") || input.starts_with("CATL") || input[version_ends - 1] > 1)
    out.patch_u32(version_ends, runtime::checksum_of(runtime::as_bytes(input.substr(checksum_ends))));
  return out.take();
}

}  // namespace gfc::test::fuzz
