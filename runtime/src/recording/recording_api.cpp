// The functions of gfc/monsters.h that record a world.

#include <gfc/detail/c_world.h>

#include "recorder.h"

using gfc::runtime::recording::Recorder;

bool sbl_world_record(sbl_world* world, const char* path, size_t most_bytes) {
  if (!world->is_idle("sbl_world_record")) return false;
  world->recorder.reset();
  std::string why;
  world->recorder = Recorder::start(world->population, world->hold->program(), path, most_bytes, why);
  if (world->recorder == nullptr) world->population.report_mistake("cannot record: " + why);
  return world->recorder != nullptr;
}

size_t sbl_world_recording(const sbl_world* world, void* buffer, size_t capacity) {
  if (world->recorder == nullptr) return 0;
  const auto& tape = static_cast<const Recorder&>(*world->recorder).tape();
  if (buffer == nullptr || tape.size() > capacity || tape.copy_to(static_cast<char*>(buffer))) return tape.size();
  world->population.report_mistake("cannot read the recording back: " + tape.error());
  return 0;
}

void sbl_world_stop_recording(sbl_world* world) {
  if (world->is_idle("sbl_world_stop_recording")) world->recorder.reset();
}
