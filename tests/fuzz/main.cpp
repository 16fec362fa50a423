// libFuzzer's entry points. GFC_FUZZ_TARGET names the target, and GFC_FUZZ_SEEDS a folder to fill with its seeds.
// Without a target, it lists them.

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "core/source.h"
#include "fuzz/mutation.h"
#include "fuzz/targets.h"
#include "registry/registry.h"
#include "support/format.h"

namespace {

namespace fuzz = gfc::test::fuzz;

const fuzz::Target* target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most_size);

#pragma GCC visibility push(default)

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  gfc::registry::add_built_in_languages();
  const char* const name = std::getenv("GFC_FUZZ_TARGET");
  for (const fuzz::Target& known : fuzz::all_targets()) {
    if (name != nullptr && known.name == name) target = &known;
  }
  if (target == nullptr) {
    for (const fuzz::Target& known : fuzz::all_targets()) std::puts(std::string(known.name).c_str());
    std::exit(name == nullptr ? 0 : 2);
  }
  if (const char* const folder = std::getenv("GFC_FUZZ_SEEDS")) {
    for (int number = 0; const std::string& seed : target->seeds())
      std::ofstream(gfc::Path(folder) / gfc::formatted("seed{}", ++number), std::ios::binary) << seed;
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  target->attempt({data, size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most_size, unsigned seed) {
  if (!target->is_text || seed % 3 == 0) return LLVMFuzzerMutate(data, size, most_size);
  std::mt19937 random(seed);
  return fuzz::mutated_text({data, size}, random).copy(data, most_size);
}

#pragma GCC visibility pop
}
// NOLINTEND(readability-identifier-naming)
