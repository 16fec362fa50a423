#include <algorithm>

#include <gfc/detail/log_writer.h>
#include <gfc/detail/values.h>

namespace gfc::runtime::recording {

void LogWriter::grow() {
  constexpr std::size_t first_size = 1024, room = 32;
  const std::size_t used = bytes_.empty() ? 0 : size();
  bytes_.resize(std::max(first_size, 2 * bytes_.size()));
  next_ = &bytes_[chunk_header_size + used];
  limit_ = &bytes_[bytes_.size() - room];
}

void LogWriter::value(const sbl_value_type& type, const void* value) {
  for_each_scalar(type, static_cast<const std::byte*>(value), [this](const std::byte* scalar, bool is_bool) {
    is_bool ? number(*scalar != std::byte{} ? 1 : 0) : word(sbl::peek(scalar));
  });
}

std::string_view LogWriter::finish(std::string_view tag) {
  const std::span chunk(bytes_.data(), next_);
  seal_chunk(tag, chunk);
  next_ = &bytes_[chunk_header_size];
  return {chunk.data(), chunk.size()};
}

}  // namespace gfc::runtime::recording
