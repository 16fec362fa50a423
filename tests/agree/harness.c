#include "harness.h"

enum { monster_count = 3, most_monsters = 6, largest_monster = 65536, most_messages = 4096, most_calls = 1024 };
enum { event_hurt, event_ping, event_order, event_heard };

typedef struct Threat {
  sbl_entity who;
  bool is_near;
  uint8_t padding[3];
  float amount;
  struct sbl_vec3 place;
} Threat;

/* A list of up to four words. */
typedef struct List {
  int32_t count;
  uint32_t items[4];
} List;

typedef struct Resident {
  const sbl_type* type;
  char* bytes;
  int32_t last_state;
  bool is_removed;
} Resident;

typedef struct Message {
  sbl_entity target;
  uint32_t event;
  uint32_t arguments[7];
} Message;

typedef struct Host {
  uint32_t hash, random;
  HarnessLog* log;
  Message messages[most_messages];
  uint32_t message_count;
  /* The cancellable calls that are under way, by the number in their `user`, and the debts of pending `defer`s. */
  uint32_t open_calls[most_calls];
  uint32_t open_count, call_count;
  /* By id. */
  Resident residents[most_monsters];
  uint32_t resident_count;
  uint32_t spawned[most_monsters - monster_count][largest_monster / 4];
} Host;

static void copy(void* to, const void* from, size_t size) {
  for (size_t i = 0; i < size; ++i) ((unsigned char*)to)[i] = ((const unsigned char*)from)[i];
}

static uint32_t mixed(uint32_t hash, uint32_t word) {
  hash = (hash ^ word) * 0x9E3779B1U;
  return hash ^ (hash >> 15);
}

static void see(Host* host, uint32_t word) { host->hash = mixed(host->hash, word); }

static void see_words(Host* host, const void* words, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    uint32_t word = 0;
    copy(&word, (const char*)words + 4 * i, 4);
    see(host, word);
  }
}

static void see_text(Host* host, const char* text) {
  for (; *text != '\0'; ++text) see(host, (unsigned char)*text);
}

static void see_value(Host* host, const sbl_value_type* type, const void* data) {
  see(host, type->kind);
  if (type->kind == SBL_ARRAY) {
    for (size_t i = 0; i < type->count; ++i)
      see_value(host, type->element, (const char*)data + i * type->element->size);
  } else if (type->kind == SBL_LIST) {
    const uint32_t length = *(const uint32_t*)data;
    see(host, length);
    for (size_t i = 0; i < length && i < type->count; ++i)
      see_value(host, type->element, (const char*)data + 4 + i * type->element->size);
  } else if (type->kind == SBL_STRUCT) {
    for (size_t i = 0; i < type->count; ++i)
      see_value(host, type->fields[i].type, (const char*)data + type->fields[i].offset);
  } else if (type->kind == SBL_BOOL) {
    see(host, *(const unsigned char*)data);
  } else {
    see_words(host, data, type->size / 4);
    if (type->names != NULL && *(const uint32_t*)data < type->count)
      see_text(host, type->names[*(const uint32_t*)data]);
  }
}

static uint32_t below(Host* host, uint32_t bound) {
  host->random = host->random * 1664525U + 1013904223U;
  return (host->random >> 8) % bound;
}

/* From bits, so that nothing here depends on the target's arithmetic. Among them are a subnormal and an odd NaN. */
static float any_float(Host* host) {
  static const uint32_t edges[] = {0, 0x80000000U, 0x00012345U, 0x7F7FFFFFU, 0xFF800000U, 0xFFC01234U};
  const uint32_t bits = below(host, 8) == 0 ? edges[below(host, 6)] : 0x3D000000U + 11 * below(host, 1U << 24);
  float number = 0;
  copy(&number, &bits, 4);
  return number;
}

static int32_t any_mood(Host* host) { return below(host, 200) == 0 ? 3 : (int32_t)below(host, 3); }

void (*harness_in_extern)(sbl_monster* self);

static void let_game_meddle(sbl_monster* self) {
  if (harness_in_extern != NULL) harness_in_extern(self);
}

sbl_entity agree_target(void* host, sbl_monster* self) {
  let_game_meddle(self);
  return below(host, 5) + self->id % 3;
}

float agree_sense(void* host, sbl_monster* self, int32_t kind, float scale, bool loud) {
  see(host, self->id + (uint32_t)kind + loud);
  see_words(host, &scale, 1);
  return any_float(host);
}

void agree_spot_of(void* host, sbl_monster* self, sbl_entity who, sbl_vec* result) {
  see(host, self->id + who);
  result->y = any_float(host);
}

int32_t agree_guess(void* host, sbl_monster* self, const char* line) {
  see(host, self->id);
  see_text(host, line);
  return any_mood(host);
}

void agree_reverse(void* host, sbl_monster* self, const int32_t* all, int32_t* result) {
  see(host, self->id);
  see_words(host, all, 4);
  for (int i = 0; i < 4; ++i) result[i] = all[3 - i];
}

void agree_weigh(void* host, sbl_monster* self, const Threat* threat, const struct sbl_vec3* place, Threat* result) {
  see(host, self->id + threat->who + threat->is_near);
  see_words(host, &threat->amount, 4);
  /* The arguments are read again after the result is written, which shows if they share their memory. */
  result->place.y = any_float(host);
  result->is_near = !threat->is_near;
  see_words(host, place, 3);
  result->who = threat->who;
}

void agree_nearby(void* host, sbl_monster* self, float range, List* result) {
  see(host, self->id);
  see_words(host, &range, 1);
  result->count = (int32_t)below(host, below(host, 40) == 0 ? 6 : 5);
  for (int i = 0; i < 4; ++i) result->items[i] = below(host, most_monsters);
}

static sbl_status poll(Host* host, const sbl_call* call) {
  see(host, call->elapsed);
  see(host, call->user);
  return below(host, 4) != 0 ? SBL_RUNNING : below(host, 2) != 0 ? SBL_DONE : SBL_FAILED;
}

static uint32_t open_call(Host* host) {
  if (host->open_count < most_calls) host->open_calls[host->open_count++] = ++host->call_count;
  return host->call_count;
}

static void close_call(Host* host, uint32_t number) {
  for (uint32_t i = 0; i < host->open_count; ++i) {
    if (host->open_calls[i] != number) continue;
    host->open_calls[i] = host->open_calls[--host->open_count];
    return;
  }
  ++host->log->faults;
}

static sbl_status poll_cancellable(Host* host, sbl_call* call) {
  const sbl_status status = poll(host, call);
  if (call->elapsed == 0) call->user = open_call(host);
  if (status != SBL_RUNNING) close_call(host, call->user);
  return status;
}

int32_t agree_owe(void* host, sbl_monster* self) {
  see(host, self->id);
  ++((Host*)host)->log->defers;
  return (int32_t)open_call(host);
}

void agree_repay(void* host, sbl_monster* self, int32_t debt) {
  let_game_meddle(self);
  see(host, self->id + (uint32_t)debt);
  close_call(host, (uint32_t)debt);
}

void agree_walk_to_cancel(void* host, sbl_monster* self, sbl_call* call) {
  let_game_meddle(self);
  see(host, self->id + call->user);
  close_call(host, call->user);
  ++((Host*)host)->log->cancellations;
}

void agree_play_cancel(void* host, sbl_monster* self, sbl_call* call) {
  see(host, call->elapsed);
  agree_walk_to_cancel(host, self, call);
}

sbl_status agree_walk_to(void* host, sbl_monster* self, sbl_call* call, const sbl_vec* goal) {
  see(host, self->id);
  see_words(host, goal, 2);
  return poll_cancellable(host, call);
}

sbl_status agree_play(void* host, sbl_monster* self, sbl_call* call, const char* clip, float speed) {
  see(host, self->id);
  see_text(host, clip);
  see_words(host, &speed, 1);
  return poll_cancellable(host, call);
}

sbl_status agree_rest(void* host, sbl_monster* self, sbl_call* call, int32_t amount) {
  let_game_meddle(self);
  call->user += self->id + (uint32_t)amount;
  return poll(host, call);
}

sbl_status agree_jog(void* host, sbl_monster* self, sbl_call* call, int32_t amount) {
  see(host, self->id + (uint32_t)amount);
  return poll_cancellable(host, call);
}

void agree_jog_cancel(void* host, sbl_monster* self, sbl_call* call) { agree_walk_to_cancel(host, self, call); }

sbl_status agree_hum(void* host, sbl_monster* self, sbl_call* call, int32_t amount) {
  return agree_rest(host, self, call, amount);
}

void agree_hum_suspend(void* host, sbl_monster* self, sbl_call* call) {
  see(host, self->id + call->user);
  ++((Host*)host)->log->suspensions;
}

void agree_hum_resume(void* host, sbl_monster* self, sbl_call* call) { see(host, self->id + call->elapsed); }

sbl_status agree_ask(void* host, sbl_monster* self, sbl_call* call, int32_t amount, int32_t* result) {
  *result = (int32_t)below(host, 100);
  return agree_jog(host, self, call, amount);
}

void agree_ask_cancel(void* host, sbl_monster* self, sbl_call* call) { agree_play_cancel(host, self, call); }
void agree_ask_suspend(void* host, sbl_monster* self, sbl_call* call) { agree_hum_suspend(host, self, call); }
void agree_ask_resume(void* host, sbl_monster* self, sbl_call* call) { agree_hum_resume(host, self, call); }

sbl_status agree_scan(void* host, sbl_monster* self, sbl_call* call, const int32_t* list, Threat* result) {
  see_words(host, list, 1 + (size_t)list[0]);
  result->who = self->entity;
  result->amount = any_float(host);
  return poll(host, call);
}

sbl_entity agree_spawn_monster(void* context, sbl_monster* self, const sbl_type* type, const sbl_value* parameters) {
  Host* host = context;
  const uint32_t id = host->resident_count;
  see(host, self->id);
  see_text(host, type->name);
  if (id == most_monsters || type->size > largest_monster || below(host, 4) == 0) return 0;
  const Resident resident = {type, (char*)host->spawned[id - monster_count], 0, false};
  host->residents[host->resident_count++] = resident;
  SBL_INIT_WITH(type, resident.bytes, id, host->random, parameters);
  ++host->log->spawns;
  return id + 1;
}

static const Resident* resident_of(const Host* host, sbl_entity who) {
  return who - 1 < host->resident_count && !host->residents[who - 1].is_removed ? &host->residents[who - 1] : NULL;
}

/* How often it is called is not promised, so it leaves no trace. */
void* agree_find_monster(void* host, sbl_monster* self, sbl_entity who, uint32_t kind, uint32_t variable) {
  const Resident* resident = resident_of(host, who);
  (void)self;
  return resident != NULL ? SBL_MEMBER_OF(resident->type, resident->bytes, kind, variable) : NULL;
}

void agree_print(void* host, sbl_monster* self, const sbl_value* values, uint32_t count) {
  see(host, self->id);
  for (uint32_t i = 0; i < count; ++i) see_value(host, values[i].type, values[i].data);
}

void agree_send(void* context, sbl_monster* self, sbl_entity target, const struct sbl_event* event,
                const void* arguments) {
  Host* host = context;
  see(host, self->id + target);
  see_text(host, event->name);
  for (uint32_t i = 0; i < event->parameter_count; ++i)
    see_value(host, event->parameters[i].type, (const char*)arguments + event->parameters[i].offset);
  /* Handlers that answer each other can multiply events without end. The sends beyond the queue are still compared. */
  host->log->lost_events += host->message_count == most_messages;
  if (host->message_count == most_messages) return;
  Message* message = &host->messages[host->message_count++];
  message->target = target;
  message->event = event->index;
  copy(message->arguments, arguments, event->size);
}

/* clang-format off */
#define EXTERN(name) {#name, (void (*)(void))(name)}
/* clang-format on */
const HarnessExtern harness_externs[] = {EXTERN(agree_target),
                                         EXTERN(agree_sense),
                                         EXTERN(agree_spot_of),
                                         EXTERN(agree_guess),
                                         EXTERN(agree_reverse),
                                         EXTERN(agree_walk_to),
                                         EXTERN(agree_walk_to_cancel),
                                         EXTERN(agree_play),
                                         EXTERN(agree_play_cancel),
                                         EXTERN(agree_rest),
                                         EXTERN(agree_weigh),
                                         EXTERN(agree_nearby),
                                         EXTERN(agree_owe),
                                         EXTERN(agree_repay),
                                         EXTERN(agree_jog),
                                         EXTERN(agree_jog_cancel),
                                         EXTERN(agree_hum),
                                         EXTERN(agree_hum_suspend),
                                         EXTERN(agree_hum_resume),
                                         EXTERN(agree_ask),
                                         EXTERN(agree_ask_cancel),
                                         EXTERN(agree_ask_suspend),
                                         EXTERN(agree_ask_resume),
                                         EXTERN(agree_scan),
                                         EXTERN(agree_spawn_monster),
                                         EXTERN(agree_find_monster),
                                         EXTERN(agree_print),

                                         EXTERN(agree_send),
                                         {NULL, NULL}};

/* Changes an extern var, sends hurt(int, bool), heard(vec, Mood) or ping(), or removes the monster. */
static void meddle(Host* host, Resident* resident) {
  const sbl_type* type = resident->type;
  char* monster = resident->bytes;
  uint32_t arguments[3] = {0};
  const float x = any_float(host);
  const int32_t number = (int32_t)below(host, 120) - 20, mood = any_mood(host);
  switch (below(host, 16)) {
    case 0: copy(monster + type->variables[0].offset, &number, 4); break;
    case 1: monster[type->variables[1].offset] ^= 1; break;
    case 2: copy(monster + type->variables[2].offset, &mood, 4); break;
    case 3:
      copy(&arguments[0], &number, 4);
      *(unsigned char*)&arguments[1] = (unsigned char)below(host, 2);
      type->deliver(monster, host, event_hurt, arguments);
      break;
    case 4:
      copy(&arguments[0], &x, 4);
      copy(&arguments[2], &mood, 4);
      type->deliver(monster, host, event_heard, arguments);
      break;
    case 5: type->deliver(monster, host, event_ping, arguments); break;
    case 6:
      if (below(host, 12) != 0) break;
      type->stop(monster, host);
      resident->is_removed = true;
      break;
    default: break;
  }
}

static void deliver_messages(Host* host) {
  const uint32_t due = host->message_count;
  for (uint32_t i = 0; i < due; ++i) {
    const Message* message = &host->messages[i];
    const Resident* target = resident_of(host, message->target);
    if (target != NULL) target->type->deliver(target->bytes, host, message->event, message->arguments);
  }
  host->message_count -= due;
  copy(host->messages, host->messages + due, host->message_count * sizeof(Message));
}

static void see_contents(Host* host, const sbl_type* type, const char* bytes) {
  const sbl_monster* monster = (const sbl_monster*)bytes;
  see_value(host, type->states, &monster->state);
  see(host, (uint32_t)monster->status);
  if (monster->status == SBL_TRAPPED) {
    see_text(host, type->traps[monster->trap].reason);
    see(host, type->traps[monster->trap].line * 1000 + type->traps[monster->trap].column);
  }
  for (uint32_t i = 0; i < type->variable_count; ++i)
    see_value(host, type->variables[i].type, bytes + type->variables[i].offset);
}

static void see_monster(Host* host, Resident* resident) {
  const int32_t state = ((const sbl_monster*)resident->bytes)->state;
  host->log->changes_of_state += state != resident->last_state;
  resident->last_state = state;
  see_contents(host, resident->type, resident->bytes);
}

uint32_t harness_hash_of(const sbl_type* type, const void* monster) {
  static Host host;
  host.hash = mixed(((const sbl_monster*)monster)->id, ((const sbl_monster*)monster)->entity);
  see_contents(&host, type, monster);
  return host.hash;
}

void* harness_new_host(uint32_t seed) {
  static HarnessLog log;
  static Host host;
  host.hash = host.open_count = host.call_count = 0;
  host.random = seed;
  host.log = &log;
  return &host;
}

void (*harness_after_tick)(const sbl_type* type, void* monster);

void harness_run(const sbl_type* type, const sbl_type* later, uint32_t seed, HarnessLog* log) {
  static const HarnessLog empty_log = {{0}, {0}, 0, 0, 0, 0, 0, 0, 0, 0};
  Host host;
  uint32_t homes[2][monster_count * largest_monster / 4];
  char* monsters = (char*)homes[0];
  const size_t size = type->size;
  *log = empty_log;
  host.hash = host.message_count = host.open_count = host.call_count = 0;
  host.random = seed;
  host.log = log;
  host.resident_count = monster_count;
  log->faults = size > largest_monster;
  if (size > largest_monster) return;

  for (uint32_t id = 0; id < monster_count; ++id) {
    const Resident resident = {type, monsters + id * size, 0, false};
    host.residents[id] = resident;
    type->init(resident.bytes, id, seed);
  }
  for (uint32_t tick = 0; tick < harness_ticks; ++tick) {
    if (later != NULL && tick == mixed(1, seed) % harness_ticks) {
      copy(homes[1], monsters, monster_count * size);
      for (size_t i = 0; i < monster_count * size; ++i) monsters[i] = 0x55;
      monsters = (char*)homes[1];
      log->faults += later->layout_hash != type->layout_hash;
      type = later;
      for (size_t id = 0; id < monster_count; ++id) {
        host.residents[id].type = type;
        host.residents[id].bytes = monsters + id * size;
      }
    }
    const size_t due = host.resident_count;
    for (size_t id = 0; id < due; ++id) meddle(&host, &host.residents[id]);
    type->tick(monsters, &host);
    type->tick_all(monsters + size, monster_count - 1, &host);
    for (size_t id = monster_count; id < due; ++id) host.residents[id].type->tick(host.residents[id].bytes, &host);
    deliver_messages(&host);
    for (size_t id = 0; harness_after_tick != NULL && id < monster_count; ++id)
      harness_after_tick(type, monsters + id * size);
    for (size_t id = 0; id < host.resident_count; ++id) see_monster(&host, &host.residents[id]);
    log->meaning[tick] = host.hash;
    for (size_t i = 0; i < monster_count * size; ++i)
      log->bytes[tick] = mixed(log->bytes[tick], (unsigned char)monsters[i]);
  }
  for (size_t id = 0; id < host.resident_count; ++id) {
    log->traps += ((const sbl_monster*)host.residents[id].bytes)->status == SBL_TRAPPED;
    host.residents[id].type->stop(host.residents[id].bytes, &host);
  }
  log->faults += host.open_count;
}
