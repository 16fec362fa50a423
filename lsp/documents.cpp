#include "lsp/documents.h"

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

}  // namespace

Position position_in(const Json& json) { return {count_in(json.at("line")), count_in(json.at("character"))}; }

std::optional<Path> Documents::made_up_path(const std::string& uri, std::string_view language) {
  const Path name = formatted("untitled.{}", language.substr(language.find_last_of("-/.") + 1));
  if (language_of(name) == nullptr) return std::nullopt;
  return made_up_[uri] = Path(formatted("/.gfc-unsaved-{}", spellings_.size())) / name;
}

void Documents::open(const Json& parameters) {
  const Json& document = parameters.at("textDocument");
  const std::string uri = document.at("uri"), language = document.value("languageId", "");
  std::string text = document.at("text");
  close(parameters);
  std::optional<Path> path = path_in(uri);
  if (!path || (language_of(*path) == nullptr && path->filename() != configuration_file_name))
    path = made_up_path(uri, language);
  if (!path) return;
  open_[*path] = {version_in(document), language};
  spellings_[*path] = uri;
  workspace_.set_buffer(*path, std::move(text));
}

void Documents::change(const Json& parameters, Units units) {
  const std::optional<Path> path = path_of(parameters.at("textDocument").at("uri"));
  if (!path || !open_.contains(*path)) return;
  std::string text = workspace_.buffers().at(*path);
  for (const Json& change : parameters.at("contentChanges")) {
    const auto& inserted = change.at("text").get_ref<const std::string&>();
    if (const Json& range = look_up(change, "/range"); range.is_null()) {
      text = inserted;
    } else {
      const Positions positions(text, units);
      const std::uint32_t start = positions.offset_of(position_in(range.at("start"))),
                          end = positions.offset_of(position_in(range.at("end")));
      text.replace(std::min(start, end), std::max(start, end) - std::min(start, end), inserted);
    }
  }
  open_[*path].version = version_in(parameters.at("textDocument"));
  workspace_.set_buffer(*path, std::move(text));
}

void Documents::close(const Json& parameters) {
  const std::string uri = parameters.at("textDocument").at("uri");
  if (const std::optional<Path> path = path_of(uri); path && open_.erase(*path) != 0) workspace_.drop_buffer(*path);
  made_up_.erase(uri);
}

std::optional<Path> Documents::path_of(const std::string& uri) const {
  const auto found = made_up_.find(uri);
  return found != made_up_.end() ? found->second : path_in(uri);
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
