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

  MapValue read_to_end() {
    MapValue whole = value(0);
    if (!rest().empty()) throw MapError({number_, at_, line_.size()}, "the line should end before this");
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

  MapError lack_of(const std::string& wanted) const {
    return {{number_, at_, std::min(at_ + 1, line_.size())}, wanted + " is missing here"};
  }

  MapValue word() {
    rest();
    const std::size_t begin = at_;
    if (take('"')) {
      while (at_ < line_.size() && line_[at_] != '"') at_ = std::min(at_ + (line_[at_] == '\\' ? 2 : 1), line_.size());
      if (!take('"')) throw lack_of("a closing quote");
    } else if (!take('[')) {
      while (at_ < line_.size() && blank_size(line_.substr(at_)) == 0 && marks.find(line_[at_]) == std::string::npos)
        ++at_;
    }
    if (at_ == begin) throw lack_of("a value");
    return {std::string(line_.substr(begin, at_ - begin)), {number_, begin, at_}};
  }

  MapValue value(std::size_t depth) {
    MapValue result = word();
    const char closer = result.word == "[" ? ']' : ')';
    result.has_parts = closer == ']' || take('(');
    if (result.has_parts && depth == deepest) throw MapError(result.place, "this is nested too deep");
    for (bool is_open = result.has_parts && !take(closer); is_open;) {
      MapValue part = value(depth + 1);
      if (closer == ')' && !part.has_parts && take('=')) {
        const MapValue name = std::exchange(part, value(depth + 1));
        part.name = name.word;
        part.name_place = name.place;
      }
      result.parts.push_back(std::move(part));
      const bool has_comma = take(',');
      is_open = !take(closer);
      if (is_open && !has_comma) throw lack_of(std::string("a `,` or a `") + closer + '`');
    }
    return result;
  }

  std::string_view line_;
  std::size_t number_, at_;
};

}  // namespace

MapValue MapValue::read(std::string_view line, std::size_t number, std::size_t begin) {
  return MapValueReader(line, number, begin).read_to_end();
}

}  // namespace gfc::runtime::sbl
