#include "lsp/documents.h"

#include <algorithm>
#include <ranges>

#include "lsp/uri.h"
#include "project/languages.h"

namespace gfc::lsp {
namespace {

std::uint32_t count_in(const Json& number) {
  return static_cast<std::uint32_t>(std::clamp(number.get<double>(), 0.0, double{UINT32_MAX}));
}

std::int64_t version_in(const Json& document) {
  const Json& version = look_up(document, "/version");
  return version.is_number_integer() ? version.get<std::int64_t>() : 0;
}

/// Each change is of the text that the last one left. After a format or a replace, thousands come from the bottom up,
/// and such a run is applied in one pass.
std::string changed(std::string text, const Json& changes, Units units) {
  for (auto change = changes.begin(); change != changes.end();) {
    if (look_up(*change, "/range").is_null()) {
      text = change++->at("text");
      continue;
    }
    const Positions positions(text, units);
    std::string_view head = text;
    std::vector<std::string_view> tail;
    for (; change != changes.end() && !look_up(*change, "/range").is_null(); ++change) {
      const auto offset = [&](const char* end) {
        return positions.offset_of(position_in(change->at("range").at(end)));
      };
      const auto [begin, end] = std::minmax({offset("start"), offset("end")});
      if (!tail.empty() && end >= head.size()) break;
      tail.insert(tail.end(), {head.substr(end), change->at("text").get_ref<const std::string&>()});
      head = head.substr(0, begin);
    }
    std::string result(head);
    for (const std::string_view piece : std::views::reverse(tail)) result += piece;
    text = std::move(result);
  }
  return text;
}

}  // namespace

Position position_in(const Json& json) { return {count_in(json.at("line")), count_in(json.at("character"))}; }

std::optional<Path> Documents::made_up_path(std::string_view language) const {
  const Path name = formatted("untitled.{}", language.substr(language.find_last_of("-/.") + 1));
  if (language_of(name) == nullptr) return std::nullopt;
  return Path(formatted("/.gfc-unsaved-{}", spellings_.size())) / name;
}

void Documents::open(const Json& parameters) {
  const Json& document = parameters.at("textDocument");
  const std::string uri = document.at("uri"), language = document.value("languageId", "");
  std::string text = document.at("text");
  close(parameters);
  std::optional<Path> path = path_of(uri);
  const bool is_by_id = !path || (language_of(*path) == nullptr && path->filename() != configuration_file_name);
  if (is_by_id) path = made_up_path(language);
  if (!path) return;
  open_[*path] = {version_in(document), language};
  spellings_[*path] = uri;
  paths_[uri] = *path;
  workspace_.open_buffer(*path, std::move(text), is_by_id);
}

void Documents::change(const Json& parameters, Units units) {
  const std::optional<Path> path = path_of(parameters.at("textDocument").at("uri"));
  if (!path || !open_.contains(*path)) return;
  std::string text = changed(workspace_.buffers().at(*path), parameters.at("contentChanges"), units);
  open_[*path].version = version_in(parameters.at("textDocument"));
  workspace_.change_buffer(*path, std::move(text));
}

void Documents::close(const Json& parameters) {
  const std::string uri = parameters.at("textDocument").at("uri");
  if (const std::optional<Path> path = path_of(uri); path && open_.erase(*path) != 0) workspace_.close_buffer(*path);
  paths_.erase(uri);
}

std::optional<Path> Documents::path_of(const std::string& uri) const {
  if (const auto found = paths_.find(uri); found != paths_.end()) return found->second;
  const std::optional<Path> path = path_in(uri);
  return path ? std::optional(workspace_.walked_name(*path)) : std::nullopt;
}

std::string Documents::uri_for(const Path& path) const {
  const auto found = spellings_.find(path);
  return found != spellings_.end() ? found->second : uri_of(path);
}

const Documents::Document* Documents::find(const Path& path) const {
  const auto found = open_.find(path);
  return found == open_.end() ? nullptr : &found->second;
}

}  // namespace gfc::lsp
