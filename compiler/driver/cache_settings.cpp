#include "driver/cache_settings.h"

#include "driver/console.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/os/build_id.h"
#include "support/text.h"

namespace gfc::driver {
namespace {

constexpr std::uint64_t usual_cache_bytes = 512 * limits::mebibyte;

std::optional<Path> cache_folder_in(const Arguments& arguments) {
  if (arguments.has(no_cache_option)) return std::nullopt;
  if (arguments.has(cache_folder_option)) return absolute_path(arguments.text_or(cache_folder_option, ""));
  if (const std::string_view is_off = environment("GFC_NO_CACHE"); !is_off.empty() && is_off != "0")
    return std::nullopt;
  if (const Path chosen = environment("GFC_CACHE_DIR"); !chosen.empty()) return absolute_path(chosen);
  // The XDG specification has a relative path ignored.
  if (const Path caches = environment("XDG_CACHE_HOME"); caches.is_absolute()) return caches / "gfc/objects";
  if (const Path home = environment("HOME"); home.is_absolute()) return home / ".cache/gfc/objects";
  return std::nullopt;
}

std::uint64_t cache_bytes() {
  const std::string_view given = environment("GFC_CACHE_SIZE");
  if (given.empty()) return usual_cache_bytes;
  const std::size_t unit = std::string_view("kmg").find(lower_case(given).back());
  const std::optional<std::int64_t> count = parse_integer(given.substr(0, given.size() - 1));
  if (unit == std::string_view::npos || !count || *count <= 0 || *count > INT32_MAX) {
    throw Failure(formatted("GFC_CACHE_SIZE is `{}`, but must be a whole number and then K, M or G, as in 500M",
                            printable(given)));
  }
  return static_cast<std::uint64_t>(*count) << 10 * (unit + 1);
}

}  // namespace

const Option cache_folder_option{"--cache-dir", "Where to keep compiled code (default: ~/.cache/gfc/objects)",
                                 Option::Kind::folder};
const Option no_cache_option{"--no-cache", "Compile everything, and keep nothing for the next build"};

std::unique_ptr<codegen::Cache> cache_for(const Arguments& arguments) {
  const std::optional<Path> folder = cache_folder_in(arguments);
  // A gfc that cannot tell itself from another must not use what that one has made.
  std::string compiler = os::build_id();
  if (!folder || compiler.empty()) return nullptr;
  return std::make_unique<codegen::Cache>(*folder, cache_bytes(), std::move(compiler));
}

}  // namespace gfc::driver
