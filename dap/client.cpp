#include "dap/client.h"

#include "protocol/uri.h"

namespace gfc::dap {

Client::Client(const Fields& arguments)
    : first_line(arguments.flag("linesStartAt1", true) ? 1 : 0),
      first_column(arguments.flag("columnsStartAt1", true) ? 1 : 0),
      wants_uris(arguments.text("pathFormat") == "uri"),
      shows_types(arguments.flag("supportsVariableType")) {}

std::optional<Path> file_named(const std::string& name, const Path& base) {
  if (std::optional<Path> path = path_in(name)) return path;
  if (name.empty() || name.find("://") != std::string::npos || name.find('\0') != std::string::npos)
    return std::nullopt;
  return absolute_path(base / name);
}

}  // namespace gfc::dap
