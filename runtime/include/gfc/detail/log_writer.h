#pragma once

#include <bit>
#include <vector>

#include <gfc/detail/values.h>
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
    next_ = put_number(next_, number);
  }
  void word(std::uint32_t word) {
    make_room();
    next_ = put_word(next_, word);
  }
  void value(const sbl_value_type& type, const void* value);

  /// Whether `short_answer` can be called.
  bool has_room() const { return next_ < limit_; }
  /// Writes a number and then a vec, a vec3 or nothing. Most calls of a game are answered so, and it must be quick.
  void short_answer(std::uint32_t number, const sbl_value_type* vector, const void* floats) {
    char* next = put_number(next_, number);
    if (vector != nullptr) {
      const auto* axes = static_cast<const std::byte*>(floats);
      const bool has_z = vector->kind == SBL_VEC3;
      next = put_word(put_word(next, sbl::peek(axes)), sbl::peek(axes + sizeof(float)));
      if (has_z) next = put_word(next, sbl::peek(axes + 2 * sizeof(float)));
    }
    next_ = next;
  }

  std::size_t size() const { return static_cast<std::size_t>(next_ - bytes_.data()) - chunk_header_size; }
  /// Gives the chunk, which is good until the next write, and starts another.
  std::string_view finish(std::string_view tag);

 private:
  /// These give the place after what they write.
  static char* put_word(char* place, std::uint32_t word) {
    word = little_endian(word);
    std::memcpy(place, &word, sizeof word);
    return place + sizeof word;
  }
  static char* put_number(char* place, std::uint32_t number) {
    const bool is_small = number < static_cast<std::uint32_t>(Code::word);
    *place++ = static_cast<char>(is_small ? number : static_cast<std::uint32_t>(Code::word));
    return is_small ? place : put_word(place, number);
  }

  void make_room() {
    if (!has_room()) grow();
  }
  void grow();

  std::vector<char> bytes_;
  char *next_ = nullptr, *limit_ = nullptr;
};

}  // namespace gfc::runtime::recording
