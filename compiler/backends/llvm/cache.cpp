// llvm::localCache would keep no checksum, and it ends the process when a write fails. So only pruning is LLVM's.

#include "backends/llvm/cache.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include "support/format.h"

namespace gfc::codegen {
namespace {

namespace fs = llvm::sys::fs;

constexpr std::string_view entry_tag = "gfc cache 1\n";
constexpr std::size_t digest_size = 20;
/// llvm::pruneCache removes only files whose names start with this.
constexpr std::string_view prunable_prefix = "llvmcache-";
/// Entries lie in a subfolder for the first digit of their key. Each has an equal share of the room, so a build that
/// stores little has few to list when it prunes.
constexpr std::uint32_t shard_count = 16;
constexpr std::uint64_t most_entries_in_a_shard = 4'096;
constexpr std::chrono::days longest_unused{30};

std::string digest_of(std::initializer_list<std::string_view> parts) {
  llvm::BLAKE3 hash;
  for (const std::string_view part : parts) {
    hash.update(formatted("{}:", part.size()));
    hash.update(part);
  }
  return llvm::toHex(hash.final<digest_size>(), /*LowerCase=*/true);
}

std::string heading_for(const Cache::Key& key, std::string_view bytes) {
  return formatted("{}{}\n", entry_tag, digest_of({key.digits, bytes}));
}

bool write_and_close(int descriptor, std::string_view bytes) {
  llvm::raw_fd_ostream file(descriptor, /*shouldClose=*/true);
  file << bytes;
  file.close();
  const bool is_whole = !file.has_error();
  file.clear_error();
  return is_whole;
}

}  // namespace

Cache::Key Cache::key_for(std::initializer_list<std::string_view> inputs) const {
  return {digest_of({entry_tag, compiler_, digest_of(inputs)})};
}

std::string Cache::entry_for(const Key& key, std::string_view bytes) { return heading_for(key, bytes).append(bytes); }

std::optional<std::string_view> Cache::contents_of(const Key& key, std::string_view entry) {
  const std::size_t heading_size = entry_tag.size() + 2 * digest_size + 1;
  if (entry.size() < heading_size) return std::nullopt;
  const std::string_view bytes = entry.substr(heading_size);
  return entry.starts_with(heading_for(key, bytes)) ? std::optional(bytes) : std::nullopt;
}

Path Cache::path_of(const Key& key) const {
  return folder_ / key.digits.substr(0, 1) / formatted("{}{}", prunable_prefix, key.digits);
}

std::optional<std::string> Cache::find(const Key& key) const {
  const std::string path = path_of(key);
  fs::file_status status;
  int descriptor = -1;
  if (fs::status(path, status) || !fs::is_regular_file(status) || status.getSize() > most_bytes_ ||
      fs::openFileForRead(path, descriptor))
    return std::nullopt;
  const auto closer = llvm::make_scope_exit([&] { std::ignore = fs::closeFile(descriptor); });
  // A volatile file is read and not mapped, so it does no harm if it shrinks meanwhile.
  const auto entry = llvm::MemoryBuffer::getOpenFile(descriptor, path, status.getSize(),
                                                     /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  const std::optional<std::string_view> bytes = entry ? contents_of(key, (*entry)->getBuffer()) : std::nullopt;
  if (!bytes) return std::nullopt;
  // Pruning goes by the time of the last access, which many disks do not keep by themselves.
  std::ignore = fs::setLastAccessAndModificationTime(descriptor, std::chrono::system_clock::now());
  return std::string(*bytes);
}

void Cache::store(const Key& key, std::string_view bytes) {
  const std::string entry = entry_for(key, bytes);
  if (entry.size() > most_bytes_ / shard_count) return;
  const Path path = path_of(key);
  // The folder's own name may hold a `%`, so the temporary one is not made from a pattern.
  llvm::SmallString<0> suffix;
  fs::createUniquePath("%%%%%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  const std::string temporary = formatted("{}.{}", path.native(), suffix.c_str());
  int descriptor = -1;
  if (fs::create_directories(path.parent_path().native()) ||
      fs::openFileForWrite(temporary, descriptor, fs::CD_CreateNew))
    return;
  grown_shards_ |= 1U << llvm::hexDigitValue(key.digits.front());
  if (!write_and_close(descriptor, entry) || fs::rename(temporary, path.native())) std::ignore = fs::remove(temporary);
}

void Cache::prune() {
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.Expiration = longest_unused;
  policy.MaxSizeBytes = most_bytes_ / shard_count;
  policy.MaxSizeFiles = most_entries_in_a_shard;
  const std::uint32_t grown = grown_shards_.exchange(0);
  for (std::uint32_t shard = 0; shard < shard_count; ++shard) {
    if ((grown >> shard & 1U) != 0) llvm::pruneCache((folder_ / formatted("{:x}", shard)).native(), policy);
  }
}

}  // namespace gfc::codegen
