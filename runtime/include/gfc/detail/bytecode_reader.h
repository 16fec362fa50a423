#pragma once

#include <bit>
#include <type_traits>

#include <gfc/bytecode.h>

namespace gfc::runtime::bytecode {

/// Reads the encoding that gfc/bytecode.h describes. It checks no rule but that each enum is in range.
class Reader {
 public:
  /// Whether the bytes are one whole value of that type.
  static bool read_all(std::string_view bytes, auto& value) {
    Reader reader(bytes);
    reader(value);
    return !reader.in_.failed() && reader.in_.at_end();
  }

  void operator()(auto&... values) { (read(values), ...); }

 private:
  explicit Reader(std::string_view bytes)
      : in_(as_bytes(bytes)), memory_left_(std::uint64_t{bytes.size()} * sizeof(std::string)) {}

  /// Fails if it is greater than `most`.
  std::uint64_t number(std::uint64_t most);
  /// Fails if so many elements cannot follow, or would take more memory than any file of this size needs.
  std::size_t count(std::size_t element_size);

  void read(std::uint64_t& value) { value = number(UINT64_MAX); }
  void read(std::uint32_t& value) { value = static_cast<std::uint32_t>(number(UINT32_MAX)); }
  void read(bool& value) { value = number(1) != 0; }
  void read(float& value) { value = std::bit_cast<float>(static_cast<std::uint32_t>(number(UINT32_MAX))); }
  void read(std::string& text);

  template <typename Element>
  void read(std::vector<Element>& elements) {
    elements = std::vector<Element>(count(sizeof(Element)));
    for (Element& element : elements) read(element);
  }
  template <typename Element, std::size_t length>
  void read(std::array<Element, length>& elements) {
    for (Element& element : elements) read(element);
  }
  template <typename Value>
  void read(Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(number(static_cast<std::uint64_t>(Value::count) - 1));
    } else {
      Value::fields(value, *this);
    }
  }

  AtomReader in_;
  /// Nothing takes more memory for each stored byte than an empty string does.
  std::uint64_t memory_left_;
};

}  // namespace gfc::runtime::bytecode
