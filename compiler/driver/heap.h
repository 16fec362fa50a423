#pragma once

namespace gfc::driver {

/// Tunes the allocator for a command that soon ends: the heap never shrinks, and beyond its first megabytes it has huge
/// pages. Page faults are otherwise a quarter of the time that a large file takes.
void favour_speed_of_heap();

}  // namespace gfc::driver
