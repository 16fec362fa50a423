// Gives bytes to the reader of the build cache's entries, which must take nothing but what was stored.

#include "backends/llvm/cache.h"
#include "fuzz/targets.h"

namespace gfc::test::fuzz {
namespace {

codegen::Cache::Key key_of_entries() { return {"0123"}; }

}  // namespace

void attempt_cache_entry(std::string_view input) {
  const codegen::Cache::Key key = key_of_entries();
  if (const auto bytes = codegen::Cache::contents_of(key, input))
    require(codegen::Cache::entry_for(key, *bytes) == input, "an entry that is read is one that could be stored");
  const std::string entry = codegen::Cache::entry_for(key, input);
  require(codegen::Cache::contents_of(key, entry) == input, "an entry is read as it was stored");
  require(!codegen::Cache::contents_of({"0124"}, entry), "an entry serves only its own key");
}

std::vector<std::string> cache_entries() {
  return {codegen::Cache::entry_for(key_of_entries(), ""), codegen::Cache::entry_for(key_of_entries(), "an object")};
}

}  // namespace gfc::test::fuzz
