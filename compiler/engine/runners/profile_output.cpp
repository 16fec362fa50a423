#include "engine/runners/profile_output.h"

#include <algorithm>

#include "support/os/paths.h"

namespace gfc::engine {
namespace {

constexpr std::size_t most_lines_ranked = 10;

std::string file_and_line(const Profile::Line& line) {
  return printable(formatted("{}:{}", display_path(line.span.file->path()), line.span.start().line));
}

std::string ranking_text(const Profile& profile, std::uint64_t Profile::Line::* figure, std::string_view title,
                         std::string_view unit) {
  const std::vector<Profile::Line> lines = profile.ranked_by(figure);
  const auto top = std::span(lines).first(std::min(lines.size(), most_lines_ranked));
  std::uint64_t total = 0;
  for (const Profile::Line& line : lines) total += line.*figure;
  std::size_t place_width = 0;
  for (const Profile::Line& line : top) place_width = std::max(place_width, width_of(file_and_line(line)));

  std::string text = formatted("{}: {}\n", title, counted(total, unit));
  for (const Profile::Line& line : top) {
    const std::string place = file_and_line(line);
    text += formatted("  {:>{}}  {:5.1f}%  {}{}  {}\n", line.*figure, std::to_string(top.front().*figure).size(),
                      100 * static_cast<double>(line.*figure) / static_cast<double>(total), place,
                      std::string(place_width - width_of(place), ' '), excerpt(trimmed(line.span.text())));
  }
  return lines.size() > top.size() ? text + formatted("  and {}\n", counted(lines.size() - top.size(), "more line"))
                                   : text;
}

Json ranked_json(const Profile::Line& line, const Json& figures) {
  Json json{{"file", display_path(line.span.file->path())}, {"line", line.span.start().line}};
  json.update(figures);
  return json;
}

}  // namespace

void add_profile(const Profile& profile, const RunRequest& request, RunOutput& output) {
  if (!request.wants_json()) {
    return output.add_text(ranking_text(profile, &Profile::Line::steps, "work", "step") +
                           ranking_text(profile, &Profile::Line::calls, "externs", "call"));
  }
  output.add_list("work");
  for (const Profile::Line& line : profile.ranked_by(&Profile::Line::steps))
    output.add_element(ranked_json(line, {{"steps", line.steps}}));
  output.add_list("extern_calls");
  for (const Profile::Line& line : profile.ranked_by(&Profile::Line::calls))
    output.add_element(ranked_json(line, {{"calls", line.calls}, {"externs", line.calls_by_extern}}));
}

}  // namespace gfc::engine
