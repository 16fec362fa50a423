#include "project/output/source_writing.h"

#include "project/disk.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/os/atomic_write.h"

namespace gfc {
namespace {

Failure refusal_to_change(const Path& source, std::string_view reason) {
  return Failure(formatted("cannot change `{}`: {}", display_path(source), reason));
}

constexpr std::string_view changed_meanwhile = "another program has just changed it";

std::string with_text(const Path& path, std::string_view old_bytes, std::string_view text, std::string_view encoding) {
  std::optional<std::string> bytes = with_new_text(old_bytes, encoding, text);
  if (!bytes) throw refusal_to_change(path, "the result cannot be written in its encoding; save it as UTF-8 first");
  if (bytes->size() > limits::source_bytes) {
    throw refusal_to_change(
        path, formatted("it would outgrow the limit of {} MiB for a source", limits::source_bytes / limits::mebibyte));
  }
  return std::move(*bytes);
}

}  // namespace

void replace_source(const Path& path, std::string_view old_text, std::string_view new_text, std::string_view encoding) {
  const std::string old_bytes = Disk().bytes(path);
  const std::string text_now = decode(old_bytes, encoding).text;
  // It may have been changed already under another of its names.
  if (text_now == new_text) return;
  if (text_now != old_text) throw refusal_to_change(path, changed_meanwhile);

  const std::string new_bytes = with_text(path, old_bytes, new_text, encoding);
  if (os::is_read_only(path)) throw refusal_to_change(path, "it is read-only");
  if (!os::replace_contents(path, old_bytes, new_bytes)) throw refusal_to_change(path, changed_meanwhile);
}

}  // namespace gfc
