#pragma once

#include <cstddef>
#include <cstdint>

#include <gfc/sbl.h>

namespace gfc::ir {

/// Gives an sbl_type entry points that lead to a C++ object. They take no context, and where a JIT is forbidden no code
/// can be made for them, so they come from a fixed pool.
class EntrySlot {
 public:
  static constexpr std::size_t pool_size = 256;

  class Target {
   public:
    virtual ~Target() = default;
    virtual void init(void* self, std::uint32_t id, std::uint32_t seed) const = 0;
    virtual void start(void* self, std::uint32_t id, std::uint32_t seed) const = 0;
    virtual void tick_all(void* monsters, std::size_t count, void* host) const = 0;
    virtual void deliver(void* self, void* host, std::uint32_t event, const void* arguments) const = 0;
    virtual void stop(void* self, void* host) const = 0;
  };

  /// Throws Failure if the pool is empty.
  EntrySlot(const Target& target, sbl_type& type);
  EntrySlot(const EntrySlot&) = delete;
  EntrySlot& operator=(const EntrySlot&) = delete;
  ~EntrySlot();

 private:
  std::size_t index_ = 0;
};

}  // namespace gfc::ir
