#include <algorithm>
#include <bit>
#include <ranges>
#include <span>

#include <gfc/atom_writer.h>

#include "backends/bytecode/bytecode.h"
#include "ir/abi/declarations.h"
#include "support/failure.h"

namespace gfc::ir {
namespace {

class Encoder {
 public:
  void operator()(const auto&... values) { (write(values), ...); }

  std::string bytes;

 private:
  void write_number(std::uint64_t value) {
    constexpr std::uint64_t more = 0x80;
    for (; value >= more; value /= more) bytes += static_cast<char>(value % more + more);
    bytes += static_cast<char>(value);
  }

  void write(float value) { write_number(std::bit_cast<std::uint32_t>(value)); }
  void write(const std::string& text) {
    write_number(text.size());
    bytes += text;
  }
  template <typename Value>
  void write(const Value& value) {
    if constexpr (std::ranges::range<Value>) {
      if constexpr (requires { value.capacity(); }) write_number(value.size());
      for (const auto& element : value) write(element);
    } else if constexpr (std::is_class_v<Value>) {
      Value::fields(value, *this);
    } else {
      write_number(static_cast<std::uint64_t>(value));
    }
  }
};

std::string encoding_of(const auto& value) {
  Encoder encoder;
  encoder(value);
  return std::move(encoder.bytes);
}

std::string path_or_empty(const char* path) { return path != nullptr ? path : ""; }

bytecode::Dictionary::Image stored_image(const sba_image& image) {
  return {path_or_empty(image.path), image.width, image.height};
}

}  // namespace

std::string encode_dictionary(const sba_dictionary& dictionary) {
  bytecode::Dictionary stored;
  for (const sba_character& character : std::span(dictionary.characters, dictionary.character_count)) {
    auto& [name, type, traits, parts] = stored.characters.emplace_back();
    name = character.name;
    type = character.type;
    std::ranges::copy(character.traits, traits.begin());
    std::ranges::transform(character.parts, parts.begin(), [](const sba_part& part) {
      return bytecode::Dictionary::Part{stored_image(part.image), part.left, part.top, part.pivot_x, part.pivot_y};
    });
  }
  for (const sba_script& script : std::span(dictionary.scripts, dictionary.script_count))
    stored.scripts.push_back({script.action, script.role, script.variant, script.path});
  for (const sba_background& each : std::span(dictionary.backgrounds, dictionary.background_count))
    stored.backgrounds.push_back({each.name, stored_image(each.image), path_or_empty(each.sound)});
  for (const sba_image& picture : std::span(dictionary.pictures, dictionary.picture_count))
    stored.pictures.push_back(stored_image(picture));
  stored.sounds.assign(dictionary.sounds, dictionary.sounds + dictionary.sound_count);
  return encoding_of(stored);
}

std::string encode_bytecode(const bytecode::File& file) {
  runtime::AtomWriter out;
  out.checked_atom(bytecode::file_tag, bytecode::file_version, [&] {
    out.text(encoding_of(file));
    if (!file.sources.empty()) out.text(file.sources);
  });
  return out.take();
}

bytecode::File read_back(const std::string& bytes) {
  std::string why;
  std::optional<bytecode::File> file = bytecode::read_file(runtime::as_bytes(bytes), why);
  if (!file) throw Failure("this program is beyond the limits of bytecode, so the runtime would say: " + why);
  return std::move(*file);
}

}  // namespace gfc::ir
