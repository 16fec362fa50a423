#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <utility>

namespace gfc {

/// As much of std::vector as a syntax tree needs, in the room of one pointer. Most of a tree's lists are empty.
template <typename Item>
class ThinList {
 public:
  using value_type = Item;  // NOLINT(readability-identifier-naming): std::back_inserter asks for it.

  ThinList() = default;
  ThinList(std::initializer_list<Item> items) : ThinList() { append(items); }
  ThinList(const ThinList& other) : ThinList() { append(other); }
  ThinList(ThinList&& other) noexcept : header_(std::exchange(other.header_, nullptr)) {}
  ThinList& operator=(ThinList other) noexcept {
    std::swap(header_, other.header_);
    return *this;
  }
  ~ThinList() {
    std::destroy(begin(), end());
    ::operator delete(header_);
  }

  std::size_t size() const { return header_ != nullptr ? header_->size : 0; }
  bool empty() const { return size() == 0; }
  Item* begin() { return header_ != nullptr ? reinterpret_cast<Item*>(header_ + 1) : nullptr; }
  const Item* begin() const { return const_cast<ThinList*>(this)->begin(); }
  Item* end() { return begin() + size(); }
  const Item* end() const { return begin() + size(); }
  Item& operator[](std::size_t index) { return begin()[index]; }
  const Item& operator[](std::size_t index) const { return begin()[index]; }
  Item& front() { return *begin(); }
  const Item& front() const { return *begin(); }
  Item& back() { return end()[-1]; }
  const Item& back() const { return end()[-1]; }

  void reserve(std::size_t wanted) {
    static_assert(alignof(Item) <= sizeof(Header));
    if (wanted <= capacity()) return;
    ThinList larger;
    larger.header_ =
        new (::operator new(sizeof(Header) + wanted * sizeof(Item))) Header{0, static_cast<std::uint32_t>(wanted)};
    for (Item& item : *this) larger.push_back(std::move(item));
    std::swap(header_, larger.header_);
  }

  void push_back(Item item) {
    if (size() == capacity()) reserve(std::max<std::size_t>(1, 2 * size()));
    std::construct_at(end(), std::move(item));
    ++header_->size;
  }

 private:
  /// The items follow it.
  struct Header {
    std::uint32_t size, capacity;
  };

  void append(const auto& items) {
    reserve(items.size());
    for (const Item& item : items) push_back(item);
  }

  std::size_t capacity() const { return header_ != nullptr ? header_->capacity : 0; }

  Header* header_ = nullptr;
};

}  // namespace gfc
