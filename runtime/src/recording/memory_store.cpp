#include "store.h"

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

}  // namespace

std::unique_ptr<Store> Store::in_memory() { return std::make_unique<MemoryStore>(); }

}  // namespace gfc::runtime::recording
