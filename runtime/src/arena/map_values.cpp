// Reads the values in a map's legend, without knowing their types.

#include <algorithm>
#include <utility>

#include <gfc/arena_map.h>

#include "blanks.h"

namespace gfc::runtime::sbl {
namespace {

class MapValueReader {
 public:
  MapValueReader(std::string_view line, std::size_t number, std::size_t begin)
      : line_(line), number_(number), at_(begin) {}

  OrMapMistake<MapValue> read_to_end() {
    MapValue whole;
    if (const auto mistake = read_value(whole, 0)) return *mistake;
    if (!rest().empty()) return MapMistake{{number_, at_, line_.size()}, "the line should end before this"};
    return whole;
  }

 private:
  static constexpr std::size_t deepest = 64;
  static constexpr std::string_view marks = "()[],=\"";

  std::string_view rest() {
    while (const std::size_t size = blank_size(line_.substr(at_))) at_ += size;
    return line_.substr(at_);
  }

  bool take(char mark) {
    const bool is_next = rest().starts_with(mark);
    at_ += is_next ? 1 : 0;
    return is_next;
  }

  MapMistake lack_of(const std::string& wanted) const {
    return {{number_, at_, std::min(at_ + 1, line_.size())}, wanted + " is missing here"};
  }

  std::optional<MapMistake> read_word(MapValue& result) {
    rest();
    const std::size_t begin = at_;
    if (take('"')) {
      while (at_ < line_.size() && line_[at_] != '"') at_ = std::min(at_ + (line_[at_] == '\\' ? 2 : 1), line_.size());
      if (!take('"')) return lack_of("a closing quote");
    } else if (!take('[')) {
      while (at_ < line_.size() && blank_size(line_.substr(at_)) == 0 && marks.find(line_[at_]) == std::string::npos)
        ++at_;
    }
    if (at_ == begin) return lack_of("a value");
    result = {std::string(line_.substr(begin, at_ - begin)), {number_, begin, at_}};
    return std::nullopt;
  }

  std::optional<MapMistake> read_value(MapValue& result, std::size_t depth) {
    if (auto mistake = read_word(result)) return mistake;
    const char closer = result.word == "[" ? ']' : ')';
    result.has_parts = closer == ']' || take('(');
    if (result.has_parts && depth == deepest) return MapMistake{result.place, "this is nested too deep"};
    for (bool is_open = result.has_parts && !take(closer); is_open;) {
      MapValue& part = result.parts.emplace_back();
      if (auto mistake = read_value(part, depth + 1)) return mistake;
      if (closer == ')' && !part.has_parts && take('=')) {
        const MapValue name = std::exchange(part, {});
        if (auto mistake = read_value(part, depth + 1)) return mistake;
        part.name = name.word;
        part.name_place = name.place;
      }
      const bool has_comma = take(',');
      is_open = !take(closer);
      if (is_open && !has_comma) return lack_of(std::string("a `,` or a `") + closer + '`');
    }
    return std::nullopt;
  }

  std::string_view line_;
  std::size_t number_, at_;
};

}  // namespace

OrMapMistake<MapValue> MapValue::try_read(std::string_view line, std::size_t number, std::size_t begin) {
  return MapValueReader(line, number, begin).read_to_end();
}

}  // namespace gfc::runtime::sbl
