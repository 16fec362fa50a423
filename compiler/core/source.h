#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/encoding.h"

namespace gfc {

using Path = std::filesystem::path;

/// The extension with its dot, in lower case.
std::string extension_of(const Path& path);

/// Whether it is a source that is compiled into gfc, such as the arena. Only those have relative paths.
inline bool is_built_in(const Path& source) { return source.is_relative(); }
/// How many bytes the line end at the start of `text` takes, or 0. CR CR LF, which tools leave behind when they
/// convert a file twice, is one line end.
std::uint32_t line_end_size(std::string_view text);

/// Both count from 1, and columns count code points.
struct LineColumn {
  std::uint32_t line;
  std::uint32_t column;
};

class SourceFile;

/// A position: a range of bytes in a file's decoded text. It is valid as long as the file is.
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::string_view text() const;
  LineColumn start() const;
  bool empty() const { return begin == end; }
  Span through(Span last) const { return {file, begin, last.end}; }
  Span at_start() const { return {file, begin, begin}; }
  Span at_end() const { return {file, end, end}; }
  /// The span of `part`, which must be a view into this span's file.
  Span of(std::string_view part) const;
  bool operator==(const Span&) const = default;
};

class SourceFile {
 public:
  /// `encoding` is for bytes without a byte order mark.
  SourceFile(Path path, std::string bytes, std::string_view encoding = utf8);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  const Path& path() const { return path_; }
  std::string_view text() const { return decoded_.text; }
  const DecodedText& decoded() const { return decoded_; }
  Span whole() const { return {this, 0, static_cast<std::uint32_t>(text().size())}; }
  /// False for another program's file that shares one of our extensions: binary data or XML.
  bool is_plain_text() const;

  std::uint32_t line_of(std::uint32_t offset) const;
  LineColumn locate(std::uint32_t offset) const;
  /// A line without its end.
  Span line(std::uint32_t number) const;
  std::uint32_t line_count() const { return static_cast<std::uint32_t>(line_starts_.size()); }

 private:
  std::uint32_t code_points_before(std::uint32_t offset) const;

  Path path_;
  DecodedText decoded_;
  std::vector<std::uint32_t> line_starts_;
  /// The code points before each stretch of the text, so that a column is quick to find on a line of any length.
  /// Empty if all of it is ASCII.
  std::vector<std::uint32_t> stretch_starts_;
};

inline std::string_view Span::text() const { return file == nullptr ? "" : file->text().substr(begin, end - begin); }

}  // namespace gfc
