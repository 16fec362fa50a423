#include "lsp/pages.h"

#include <cstdlib>

#include "project/disk.h"
#include "project/output/outputs.h"
#include "support/failure.h"
#include "support/format.h"

namespace gfc::lsp {
namespace {

std::optional<Path> cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && Path(cache).is_absolute()) return cache;
  if (const char* home = std::getenv("HOME"); home != nullptr && Path(home).is_absolute()) return Path(home) / ".cache";
  return std::nullopt;
}

}  // namespace

std::optional<Path> page_for(const Path& name, std::string_view text) {
  const std::optional<Path> cache = cache_folder();
  if (!cache) return std::nullopt;
  // Named for its text, so that several releases can share the cache.
  Path path =
      (*cache / "gfc" / "pages" / formatted("{:016x}", std::hash<std::string_view>()(text)) / name).lexically_normal();
  try {
    if (Disk disk; disk.is_file(path) && disk.bytes(path) == text) return path;
    write_outputs({{path, std::string(text)}});
    std::error_code stays_writable;
    permissions(path, std::filesystem::perms::owner_read, stays_writable);
  } catch (const Failure&) {
    return std::nullopt;
  }
  return path;
}

}  // namespace gfc::lsp
