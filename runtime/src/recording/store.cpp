#include "store.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <vector>

namespace gfc::runtime::recording {
namespace {

class MemoryStore final : public Store {
 public:
  bool append(std::string_view bytes) override {
    bytes_ += bytes;
    return true;
  }
  bool replace_start(std::size_t size, std::string_view head) override {
    bytes_.replace(0, size, head);
    return true;
  }
  bool read_start(char* buffer, std::size_t size) override { return bytes_.copy(buffer, size) == size; }

 private:
  std::string bytes_;
};

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// It has no buffer, so that a crash loses nothing that has been written.
OpenFile open_unbuffered(const std::string& path, const char* mode) {
  OpenFile file(std::fopen(path.c_str(), mode));
  if (file != nullptr) std::setvbuf(file.get(), nullptr, _IONBF, 0);
  return file;
}

bool write_to(const OpenFile& file, std::string_view bytes) {
  return file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
}

class FileStore final : public Store {
 public:
  /// The path must be canonical, since the game may change its working folder, and a link must not be replaced.
  FileStore(std::string path, OpenFile file) : path_(std::move(path)), file_(std::move(file)) {}

  bool append(std::string_view bytes) override { return write_to(file_, bytes) || fail(std::strerror(errno)); }

  bool replace_start(std::size_t size, std::string_view head) override {
    const std::string temporary = path_ + ".part";
    std::error_code code;
    if (copy_to(temporary, size, head)) {
      // Windows does not replace a file that is open.
      file_.reset();
      std::filesystem::rename(temporary, path_, code);
      file_ = open_unbuffered(path_, "a+b");
    } else {
      code.assign(errno, std::generic_category());
    }
    if (!code) return true;
    std::remove(temporary.c_str());
    return fail(code.message());
  }

  bool read_start(char* buffer, std::size_t size) override {
    const bool is_read = seek(0, SEEK_SET) && std::fread(buffer, 1, size, file_.get()) == size;
    return (seek(0, SEEK_END) && is_read) || fail(std::strerror(errno));
  }

 private:
  bool seek(std::size_t offset, int origin) const {
    return file_ != nullptr && std::fseek(file_.get(), static_cast<long>(offset), origin) == 0;
  }

  bool copy_to(const std::string& path, std::size_t start, std::string_view head) const {
    const OpenFile copy = open_unbuffered(path, "wb");
    if (!write_to(copy, head) || !seek(start, SEEK_SET)) return false;
    std::vector<char> block(std::size_t{1} << 16U);
    while (std::feof(file_.get()) == 0) {
      const std::size_t size = std::fread(block.data(), 1, block.size(), file_.get());
      if (std::ferror(file_.get()) != 0 || !write_to(copy, {block.data(), size})) return false;
    }
    return true;
  }

  bool fail(const std::string& reason) {
    error = "cannot write `" + path_ + "`: " + reason;
    return false;
  }

  std::string path_;
  OpenFile file_;
};

}  // namespace

std::unique_ptr<Store> Store::in_memory() { return std::make_unique<MemoryStore>(); }

std::unique_ptr<Store> Store::in_file(const char* path, std::string& why) {
  namespace fs = std::filesystem;
  std::error_code code;
  const bool is_special = fs::exists(path, code) && !fs::is_regular_file(path, code);
  OpenFile file = is_special ? nullptr : open_unbuffered(path, "w+b");
  code.assign(errno, std::generic_category());
  const fs::path real = file != nullptr ? fs::canonical(path, code) : fs::path();
  if (!real.empty()) return std::make_unique<FileStore>(real.string(), std::move(file));
  why = "cannot write `" + std::string(path) + "`: " + (is_special ? "it is not an ordinary file" : code.message());
  return nullptr;
}

}  // namespace gfc::runtime::recording
