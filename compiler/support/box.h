#pragma once

#include <memory>
#include <utility>

namespace gfc {

/// A value on the heap, or nothing. Tree nodes hold their children in it: unlike std::unique_ptr, it copies what it
/// holds, and is read-only where the node is.
template <typename Item>
class Box {
 public:
  Box() = default;
  explicit Box(Item item) : item_(std::make_unique<Item>(std::move(item))) {}
  Box(const Box& other) : item_(other ? std::make_unique<Item>(*other) : nullptr) {}
  Box(Box&&) noexcept = default;
  Box& operator=(Box other) noexcept {
    item_.swap(other.item_);
    return *this;
  }

  explicit operator bool() const { return item_ != nullptr; }
  Item& operator*() { return *item_; }
  const Item& operator*() const { return *item_; }
  Item* operator->() { return item_.get(); }
  const Item* operator->() const { return item_.get(); }

 private:
  std::unique_ptr<Item> item_;
};

}  // namespace gfc
