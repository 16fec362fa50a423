#pragma once

#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include <gfc/schema.h>

/// Checks the values of one build, and carries them to another. The headers in this folder are the runtime's own.
namespace gfc::runtime::sbl {

template <typename Value = std::uint32_t>
Value peek(const std::byte* place) {
  Value value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

void poke(std::byte* place, const auto& value) { std::memcpy(place, &value, sizeof value); }

/// A build's table of texts, which lie in a descriptor or in a save. Copies share it, since every kind has one.
class Texts {
 public:
  Texts() = default;
  explicit Texts(const sbl_value_type& type) : names_(type.names), size_(type.count) {}
  explicit Texts(std::vector<std::string_view> saved)
      : size_(saved.size()), saved_(std::make_shared<const std::vector<std::string_view>>(std::move(saved))) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::string_view operator[](std::size_t index) const { return saved_ != nullptr ? (*saved_)[index] : names_[index]; }
  bool operator==(const Texts& other) const;

 private:
  const char* const* names_ = nullptr;
  std::size_t size_ = 0;
  std::shared_ptr<const std::vector<std::string_view>> saved_;
};

/// Empty for null.
Texts texts_in(const sbl_value_type* type);

/// An event's arguments, as its descriptor gives them.
struct EventRecord : Record {
  explicit EventRecord(const sbl_event& event);

  /// The type of any text among them, or null.
  const sbl_value_type* texts = nullptr;

 private:
  ValueType describe(const sbl_value_type& described);
};

/// Whether each bool is 0 or 1, and each enum, text and list's length is in range.
bool is_valid(const Record& record, std::size_t text_count, const ValueType& type, const std::byte* value);

/// Calls `visit` with the offset of each bool in a value that lies at `offset`.
void for_each_bool(const Record& record, const ValueType& type, std::size_t offset,
                   const std::function<void(std::size_t)>& visit);

/// For each old name, the index of the new one that it has become, or `absent`.
std::vector<std::uint32_t> match_names(std::span<const Name* const> before, std::span<const Name* const> after);

std::vector<const Name*> names_of(const auto& items) {
  std::vector<const Name*> names;
  names.reserve(items.size());
  for (const auto& item : items) {
    if constexpr (requires { item.name; }) {
      names.push_back(&item.name);
    } else {
      names.push_back(&item);
    }
  }
  return names;
}

/// Converts values between two builds, which must outlive it. An enum or a text is matched by its spelling.
class ValueMap {
 public:
  /// What the bytes hold that a value is carried to. A new field of a struct gets its default only where they are zero.
  enum class Place { blank, initialised };

  ValueMap(const Record& from, const Texts& from_texts, const Record& to, const Texts& to_texts)
      : from_(from), to_(to), from_texts_(from_texts), to_texts_(to_texts) {}

  /// Writes the elements that both types have room for, and leaves the others alone. False if the new type cannot
  /// hold one of those. It takes any bytes, and writes only valid values.
  bool carry(const ValueType& from, const std::byte* value, const ValueType& to, std::byte* place, Place state);
  /// The same for a variable, whose elements follow an enum's members if it is a Table in both builds.
  bool carry_variable(std::uint32_t from, const std::byte* value, std::uint32_t to, std::byte* place, Place state);
  /// Whether, since this was last asked, a list has had more items than its new type can hold.
  bool has_cut_a_list() { return std::exchange(has_cut_a_list_, false); }

 private:
  bool carry_element(const ValueType& from, const std::byte* value, const ValueType& to, std::byte* place, Place state);
  bool carry_struct(const Compound& from, const std::byte* value, const Compound& to, std::byte* place, Place state);
  bool carry_list(const Compound& from, const std::byte* value, const Compound& to, std::byte* place);
  /// Writes the defaults of a struct's members that lie in this range of its bytes.
  static void write_defaults(const Compound& compound, std::uint64_t first, std::uint64_t end, std::byte* place);
  /// The new number of each member, or of each text.
  const std::vector<std::uint32_t>& numbers_for(const ValueType& from, const ValueType& to);

  const Record &from_, &to_;
  const Texts &from_texts_, &to_texts_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> numbers_;
  /// For two structs, the new member that each old one has become.
  std::map<std::pair<const Compound*, const Compound*>, std::vector<std::uint32_t>> members_;
  bool has_cut_a_list_ = false;
};

}  // namespace gfc::runtime::sbl
