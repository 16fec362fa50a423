#pragma once

#include <atomic>
#include <functional>
#include <initializer_list>
#include <optional>

#include "support/os/paths.h"

namespace gfc::codegen {

/// A folder of earlier results, each in a file that is named for a hash of all that decided it. Any number of threads
/// and processes can share one. Nothing here fails: an entry that cannot be read or is damaged is a miss, and one that
/// cannot be written is not kept.
class Cache {
 public:
  /// A hash, in hexadecimal.
  struct Key {
    std::string digits;
  };

  /// `compiler` identifies the program that makes the results, and is part of every key.
  Cache(Path folder, std::uint64_t most_bytes, std::string compiler)
      : folder_(std::move(folder)), most_bytes_(most_bytes), compiler_(std::move(compiler)) {}

  Key key_for(std::initializer_list<std::string_view> inputs) const;
  std::optional<std::string> find(const Key& key) const;
  void store(const Key& key, std::string_view bytes);
  /// Makes room for what has been stored since the last call, by removing what has gone unused for longest.
  void prune();

  /// The stored form: a tag with the format's version, a checksum of the key and the bytes, and the bytes.
  static std::string entry_for(const Key& key, std::string_view bytes);
  /// Nothing unless it is a whole entry of this version, for this key.
  static std::optional<std::string_view> contents_of(const Key& key, std::string_view entry);

 private:
  Path path_of(const Key& key) const;

  Path folder_;
  std::uint64_t most_bytes_;
  std::string compiler_;
  /// A bit for each subfolder.
  std::atomic<std::uint32_t> grown_shards_ = 0;
};

}  // namespace gfc::codegen
