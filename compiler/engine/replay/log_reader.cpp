#include "engine/replay/log_reader.h"

#include <gfc/detail/log_writer.h>
#include <gfc/detail/values.h>

namespace gfc::engine {

std::uint32_t LogReader::fail() {
  has_failed_ = true;
  rest_ = {};
  return 0;
}

std::optional<LogReader::Code> LogReader::code() {
  if (rest_.empty() || static_cast<Code>(rest_.front()) <= Code::word) return std::nullopt;
  const auto found = static_cast<Code>(rest_.front());
  rest_.remove_prefix(1);
  return found;
}

std::uint32_t LogReader::number() {
  if (rest_.empty() || static_cast<Code>(rest_.front()) > Code::word) return fail();
  const auto first = static_cast<std::uint8_t>(rest_.front());
  rest_.remove_prefix(1);
  return static_cast<Code>(first) == Code::word ? word() : first;
}

std::uint32_t LogReader::word() {
  if (rest_.size() < sizeof(std::uint32_t)) return fail();
  const std::uint32_t stored = runtime::sbl::peek(runtime::as_bytes(rest_).data());
  rest_.remove_prefix(sizeof stored);
  return runtime::recording::little_endian(stored);
}

void LogReader::value(const sbl_value_type& type, void* place) {
  auto* const bytes = static_cast<std::byte*>(std::memset(place, 0, type.size));
  runtime::recording::for_each_scalar(type, bytes, [this](std::byte* scalar, bool is_bool) {
    is_bool ? runtime::sbl::poke(scalar, number() != 0) : runtime::sbl::poke(scalar, word());
  });
}

}  // namespace gfc::engine
