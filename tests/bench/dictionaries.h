#pragma once

#include <cstdint>

namespace gfc::bench {

void bench_dictionaries(std::uint32_t scripts, std::uint32_t rounds);

}  // namespace gfc::bench
