#include "project/output/output_signatures.h"

#include "project/disk.h"
#include "project/languages.h"
#include "support/format.h"
#include "support/os/streams.h"

namespace gfc {
namespace {

/// A whole page, or only its data.
bool is_page(const Path& path, Disk& disk) {
  const std::string bytes = disk.bytes(path);
  return bytes.find("<!-- This page was written by gfc.") != std::string::npos ||
         (bytes.starts_with(R"({"title":)") && bytes.find(R"("problems":)") != std::string::npos);
}

bool has_signature(const Path& path, const OutputKind* kind) try {
  Disk disk;
  return kind != nullptr && kind->has_signature != nullptr && disk.is_file(path) && kind->has_signature(path, disk);
} catch (const Failure&) {
  return false;
}

}  // namespace

bool looks_built(const Path& file, const std::function<bool(const Path&)>& is_listed) {
  const OutputKind* kind = output_kind_of(file);
  if (kind == nullptr) return false;
  if (!kind->companion.empty()) {
    // A build would have listed both.
    const Path companion = Path(file).replace_extension(kind->companion);
    if (is_listed(companion) || !has_signature(companion, output_kind_of(companion))) return false;
    if (kind->has_signature == nullptr) return true;
  }
  return has_signature(file, kind);
}

void require_replaceable(const Path& path, std::string_view suffix) {
  constexpr OutputKind page{page_suffix, is_page};
  std::error_code absent;
  if (os::is_stream(path) || !is_regular_file(path, absent) || is_empty(path, absent) ||
      has_signature(path, suffix == page.suffix ? &page : output_kind_of(suffix)))
    return;
  throw Failure(formatted("`{}` is in the way, and gfc did not write it; move it, or choose another name with -o",
                          display_path(path)));
}

}  // namespace gfc
