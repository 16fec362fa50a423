#pragma once

#include <bit>
#include <vector>

#include <gfc/recording.h>

namespace gfc::runtime::recording {

/// Converts in either direction.
inline std::uint32_t little_endian(std::uint32_t word) {
  if (std::endian::native == std::endian::little) return word;
  return word << 24U | (word & 0xFF00U) << 8U | (word >> 8U & 0xFF00U) | word >> 24U;
}

/// Writes the log of gfc/recording.h, a chunk at a time.
class LogWriter {
 public:
  LogWriter() { grow(); }
  LogWriter(const LogWriter&) = delete;
  LogWriter& operator=(const LogWriter&) = delete;

  void code(Code code) {
    make_room();
    *next_++ = static_cast<char>(code);
  }
  void number(std::uint32_t number) {
    make_room();
    number_in_room(number);
  }
  void word(std::uint32_t word) {
    make_room();
    word_in_room(word);
  }
  void value(const sbl_value_type& type, const void* value);

  /// There is then room for an answer that is a number and a vec3, which the next two write without asking again.
  bool has_room() const { return next_ < limit_; }
  void number_in_room(std::uint32_t number) {
    // Whether a number is small is hard to predict, so there is no branch.
    const bool is_small = number < static_cast<std::uint32_t>(Code::word);
    char* const place = next_;
    const std::uint32_t stored = little_endian(number);
    next_ = place + (is_small ? 1 : 1 + sizeof stored);
    *place = static_cast<char>(is_small ? number : static_cast<std::uint32_t>(Code::word));
    std::memcpy(place + 1, &stored, sizeof stored);
  }
  void word_in_room(std::uint32_t word) {
    char* const place = next_;
    next_ = place + sizeof word;
    word = little_endian(word);
    std::memcpy(place, &word, sizeof word);
  }

  std::size_t size() const { return static_cast<std::size_t>(next_ - bytes_.data()) - chunk_header_size; }
  /// Gives the chunk, which is good until the next write, and starts another.
  std::string_view finish(std::string_view tag);

 private:
  void make_room() {
    if (!has_room()) grow();
  }
  void grow();

  std::vector<char> bytes_;
  char *next_ = nullptr, *limit_ = nullptr;
};

}  // namespace gfc::runtime::recording
