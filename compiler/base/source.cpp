#include "base/source.h"

#include <algorithm>

#include "base/text.h"

namespace gfc {
namespace {

constexpr std::uint32_t stretch_size = 256;

}  // namespace

std::string extension_of(const Path& path) { return lower_case(path.extension().string()); }

std::uint32_t line_end_size(std::string_view text) {
  if (text.starts_with('\n')) return 1;
  if (!text.starts_with('\r')) return 0;
  return text.starts_with("\r\n") ? 2 : text.starts_with("\r\r\n") ? 3 : 1;
}

std::string_view Span::text() const { return file == nullptr ? "" : file->text().substr(begin, end - begin); }

LineColumn Span::start() const { return file->locate(begin); }

Span Span::of(std::string_view part) const {
  const auto offset = static_cast<std::uint32_t>(part.data() - file->text().data());
  return {file, offset, offset + static_cast<std::uint32_t>(part.size())};
}

SourceFile::SourceFile(Path path, std::string bytes)
    : path_(std::move(path)), decoded_(decode(std::move(bytes))), line_starts_{0}, stretch_starts_{0} {
  const std::string_view all = text();
  for (std::uint32_t offset = 0; offset < all.size();) {
    if (all[offset] != '\n' && all[offset] != '\r') {
      ++offset;
      continue;
    }
    offset += line_end_size(all.substr(offset));
    line_starts_.push_back(offset);
  }
  for (std::size_t offset = 0; offset + stretch_size <= all.size(); offset += stretch_size) {
    stretch_starts_.push_back(stretch_starts_.back() + count_code_points(all.substr(offset, stretch_size)));
  }
}

bool SourceFile::is_plain_text() const {
  const std::size_t first = text().find_first_not_of(" \t\r\n");
  const bool is_xml = first != std::string_view::npos && text()[first] == '<';
  return !is_xml && text().find('\0') == std::string_view::npos;
}

std::uint32_t SourceFile::line_of(std::uint32_t offset) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

LineColumn SourceFile::locate(std::uint32_t offset) const {
  const std::uint32_t number = line_of(offset);
  return {number, 1 + code_points_before(offset) - code_points_before(line_starts_[number - 1])};
}

Span SourceFile::line(std::uint32_t number) const {
  Span span{this, line_starts_[number - 1], number < line_count() ? line_starts_[number] : whole().end};
  while (span.text().ends_with('\n') || span.text().ends_with('\r')) --span.end;
  return span;
}

std::uint32_t SourceFile::code_points_before(std::uint32_t offset) const {
  const std::uint32_t into_stretch = offset % stretch_size;
  return stretch_starts_[offset / stretch_size] + count_code_points(text().substr(offset - into_stretch, into_stretch));
}

}  // namespace gfc
