#include "core/source.h"

#include <algorithm>

#include "support/text.h"

namespace gfc {
namespace {

constexpr std::uint32_t stretch_size = 256;

}  // namespace

std::string extension_of(const Path& path) {
  const std::string_view name = std::string_view(path.native()).substr(path.native().rfind('/') + 1);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 || name == ".." ? "" : lower_case(name.substr(dot));
}

std::uint32_t line_end_size(std::string_view text) {
  if (text.starts_with('\n')) return 1;
  if (!text.starts_with('\r')) return 0;
  return text.starts_with("\r\n") ? 2 : text.starts_with("\r\r\n") ? 3 : 1;
}

LineColumn Span::start() const { return file->locate(begin); }

Span Span::of(std::string_view part) const {
  const auto offset = static_cast<std::uint32_t>(part.data() - file->text().data());
  return {file, offset, offset + static_cast<std::uint32_t>(part.size())};
}

SourceFile::SourceFile(Path path, std::string bytes, std::string_view encoding)
    : path_(std::move(path)), decoded_(decode(std::move(bytes), encoding)), line_starts_{0} {
  const std::string_view all = text();
  std::size_t feed = all.find('\n'), carriage_return = all.find('\r');
  while (std::min(feed, carriage_return) != std::string_view::npos) {
    const std::size_t end = std::min(feed, carriage_return);
    const std::size_t start = line_starts_.emplace_back(end + line_end_size(all.substr(end)));
    if (feed < start) feed = all.find('\n', start);
    if (carriage_return < start) carriage_return = all.find('\r', start);
  }
  if (is_ascii(all)) return;
  stretch_starts_.push_back(0);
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
  if (stretch_starts_.empty()) return offset;
  const std::uint32_t into_stretch = offset % stretch_size;
  return stretch_starts_[offset / stretch_size] + count_code_points(text().substr(offset - into_stretch, into_stretch));
}

}  // namespace gfc
