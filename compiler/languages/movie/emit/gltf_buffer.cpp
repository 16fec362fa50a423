#include "languages/movie/emit/gltf_buffer.h"

#include <algorithm>
#include <bit>

#include "support/escaping.h"
#include "support/format.h"

namespace gfc::movie {
namespace {

constexpr int float_component = 5126;

}  // namespace

float narrowed(double number) { return static_cast<float>(std::clamp(number, -largest_float, largest_float)); }

std::size_t GltfBuffer::add(std::span<const float> floats, std::size_t width) {
  Json accessor{{"bufferView", views_.size()},
                {"componentType", float_component},
                {"count", floats.size() / width},
                {"type", width == 1 ? "SCALAR" : formatted("VEC{}", width)}};
  // An animation's times must give their bounds.
  if (width == 1) {
    const auto [least, most] = std::ranges::minmax(floats);
    accessor.update({{"min", Json::array({least})}, {"max", Json::array({most})}});
  }
  views_.push_back({{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", floats.size_bytes()}});
  accessors_.push_back(std::move(accessor));
  for (const float number : floats) {
    for (unsigned shift = 0; shift < 32; shift += 8)
      bytes_ += static_cast<char>(std::bit_cast<std::uint32_t>(number) >> shift);
  }
  return accessors_.size() - 1;
}

std::string GltfBuffer::file_with(Json document) const {
  if (bytes_.empty()) return json_document(document);
  document["accessors"] = accessors_;
  document["bufferViews"] = views_;
  document["buffers"] =
      Json::array({{{"byteLength", bytes_.size()}, {"uri", "data:application/octet-stream;base64,"}}});
  // The data ends the document's last string. Going through the library would make two more copies of it.
  std::string text = json_document(document);
  const std::string ending = text.substr(text.rfind('"'));
  text.resize(text.size() - ending.size());
  text.reserve(text.size() + bytes_.size() / 3 * 4 + 4 + ending.size());
  append_base64(text, bytes_);
  text += ending;
  return text;
}

}  // namespace gfc::movie
