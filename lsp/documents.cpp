#include "lsp/documents.h"

#include <algorithm>

#include "lsp/edited_text.h"
#include "project/languages.h"
#include "protocol/uri.h"

namespace gfc::lsp {
namespace {

std::uint32_t count_in(const Json& number) {
  return static_cast<std::uint32_t>(std::clamp(number.get<double>(), 0.0, double{UINT32_MAX}));
}

std::int64_t version_in(const Json& document) {
  const Json& version = look_up(document, "/version");
  return version.is_number_integer() ? version.get<std::int64_t>() : 0;
}

std::string changed(std::string_view original, const Json& changes, Units units) {
  EditedText text(original, units);
  for (const Json& change : changes) {
    const auto& replacement = change.at("text").get_ref<const std::string&>();
    if (const Json& range = look_up(change, "/range"); range.is_null()) {
      text = EditedText(replacement, units);
    } else {
      text.replace(position_in(range.at("start")), position_in(range.at("end")), replacement);
    }
  }
  return text.take();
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
