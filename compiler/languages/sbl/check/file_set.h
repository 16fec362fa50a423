#pragma once

#include <cstdint>
#include <vector>

namespace gfc::sbl {

/// Some of a program's files, by index.
class FileSet {
 public:
  explicit FileSet(std::size_t files = 0) : words_((files + word_bits - 1) / word_bits) {}

  bool contains(std::size_t file) const { return (words_[file / word_bits] >> file % word_bits & 1U) != 0; }
  void add(std::size_t file) { words_[file / word_bits] |= std::uint64_t{1} << file % word_bits; }
  /// Whether any was new.
  bool add_all(const FileSet& other) {
    std::uint64_t news = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      news |= other.words_[i] & ~words_[i];
      words_[i] |= other.words_[i];
    }
    return news != 0;
  }

 private:
  static constexpr std::size_t word_bits = 64;

  std::vector<std::uint64_t> words_;
};

}  // namespace gfc::sbl
