// libgfc: the C API of gfc/jit.h. No exception leaves it.

#include <algorithm>
#include <span>

#include <gfc/jit.h>
#include <gfc/sbl_values.h>

#include "engine/hot_reload/live_dictionary.h"
#include "engine/hot_reload/live_program.h"
#include "engine/tiered_code.h"
#include "registry/registry.h"
#include "support/text.h"

struct gfc_jit : gfc::engine::LiveProgram {
  using LiveProgram::LiveProgram;

  std::unique_ptr<gfc::engine::LiveDictionary> dictionary;
  /// Of the last attempt to load one.
  mutable gfc::engine::LiveInputs dictionary_inputs;
};

namespace {

/// Gives null or false if the work throws.
template <typename Work>
std::invoke_result_t<Work> attempt(gfc_jit* jit, const Work& work) noexcept {
  try {
    return work();
  } catch (const std::exception& failure) {
    if (jit != nullptr) jit->messages = "error: " + gfc::printable(failure.what()) + '\n';
    return {};
  }
}

gfc_jit* create(std::span<const gfc_extern> functions, gfc_engine engine, gfc::engine::GameInterface interface) {
  using gfc::engine::Engine;
  gfc::registry::add_built_in_languages();
  return new gfc_jit(gfc::engine::externs_from(functions),
                     engine == GFC_INTERPRETER ? Engine::interpreter : Engine::jit, std::move(interface));
}

/// What has been loaded, and did not wait for its machine code.
std::vector<gfc::engine::TieredCode*> tiered_code_of(const gfc_jit& jit) {
  std::vector all{jit.tiered_code(), jit.dictionary != nullptr ? jit.dictionary->tiered_code() : nullptr};
  std::erase(all, nullptr);
  return all;
}

}  // namespace

/// The linker puts this in place of `__cxa_atexit`, so that the library never destroys its static objects or LLVM's. A
/// game can therefore exit while another thread is compiling.
int keep_until_the_end(void (*)(void*), void*, void*) asm("__wrap___cxa_atexit");
int keep_until_the_end(void (* /*destructor*/)(void*), void* /*object*/, void* /*library*/) { return 0; }

gfc_jit* gfc_jit_create(const gfc_extern* externs, size_t count, gfc_engine engine) {
  return attempt(nullptr, [&] { return create({externs, count}, engine, {}); });
}

gfc_jit* gfc_jit_create_from(const sbl_externs* externs, gfc_engine engine) {
  return attempt(nullptr, [&] {
    std::vector<gfc_extern> functions;
    for (const sbl_extern& entry : std::span(externs->entries, externs->count)) {
      if (entry.function != nullptr) functions.push_back({entry.name, entry.function});
    }
    return create(functions, engine, gfc::engine::GameInterface(*externs));
  });
}

void gfc_jit_destroy(gfc_jit* jit) { delete jit; }

void gfc_jit_allow_recording(gfc_jit* jit) { jit->allow_recording(); }

bool gfc_jit_load(gfc_jit* jit, const char* path, void* host) {
  return attempt(jit, [&] { return jit->load(path, host); });
}

bool gfc_jit_has_changed(const gfc_jit* jit) {
  return attempt(nullptr, [&] { return jit->has_changed(); });
}

bool gfc_jit_is_compiling(const gfc_jit* jit) {
  return attempt(nullptr,
                 [&] { return std::ranges::any_of(tiered_code_of(*jit), &gfc::engine::TieredCode::is_compiling); });
}

bool gfc_jit_wait(gfc_jit* jit) {
  return attempt(jit, [&] {
    std::ranges::for_each(tiered_code_of(*jit), &gfc::engine::TieredCode::wait);
    return true;
  });
}

const char* gfc_jit_messages(const gfc_jit* jit) { return jit->messages.c_str(); }

const sbl_type* gfc_jit_type(gfc_jit* jit, const char* monster) {
  return attempt(jit, [&] { return &jit->running().type_of(monster); });
}

const sbl_program* gfc_jit_program(gfc_jit* jit) {
  return attempt(jit, [&] { return &jit->running().program(); });
}

const gfc_crowd* gfc_jit_spawn(gfc_jit* jit, const char* monster, size_t count, uint32_t first_id, uint32_t seed) {
  return attempt(jit, [&] { return &jit->spawn(monster, count, first_id, seed); });
}

void gfc_jit_remove(gfc_jit* jit, const gfc_crowd* crowd) { jit->remove(crowd); }

const sba_dictionary* gfc_jit_load_dictionary(gfc_jit* jit, const char* folder) {
  return attempt(jit, [&] {
    jit->dictionary_inputs = {};
    auto next = std::make_unique<gfc::engine::LiveDictionary>(
        folder, jit->externs(), jit->engine_for(jit->dictionary != nullptr), &jit->dictionary_inputs);
    jit->messages = next->messages();
    const sba_dictionary* loaded = next->get();
    if (loaded != nullptr) jit->dictionary = std::move(next);
    return loaded;
  });
}

bool gfc_jit_dictionary_has_changed(const gfc_jit* jit) {
  return attempt(nullptr, [&] { return jit->dictionary_inputs.differ(); });
}

void* gfc_find_variable(const sbl_type* type, void* monster, const char* name, sbl_kind kind) {
  const auto value = gfc::runtime::sbl::find_variable(*type, *static_cast<sbl_monster*>(monster), name);
  return value && value->type->kind == kind ? const_cast<void*>(value->data) : nullptr;
}

const sbl_event* gfc_find_event(const sbl_type* type, const char* name) {
  return gfc::runtime::sbl::find_event(*type, name);
}
