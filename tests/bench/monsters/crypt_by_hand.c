/* The monsters are in one array, in the order of their spawning, with a table from entities to places in it. A removed
 * one leaves a gap, and the gaps are closed when there are many. */
#include "crypt_by_hand.h"

#include <math.h>
#include <stdlib.h>

/* What happens when the timer runs out. Events do not reach a monster from DYING on. */
enum Phase {
  HIVE_WAITING,
  HIVE_HATCHED,
  HUNTER_IDLE,
  HUNTER_LOOKED,
  HUNTER_STRUCK,
  BAT_RESTED,
  BAT_FLEW,
  LOOKOUT_IDLE,
  LOOKOUT_WATCHED,
  LOOKOUT_FIRED,
  GRUB_BORN,
  GRUB_CRAWLED,
  GRUB_FED,
  DYING,
  GONE
};

struct Beast {
  struct CryptVariables is;
  int32_t timer, post;
  uint8_t kind, phase;
  /* A hive's brood, or the turns that are left of a loop. */
  int16_t count;
  union {
    sbl_entity other;
    sbl_vec place;
  } own;
};

enum { bereaved = -1 };

struct Message {
  sbl_entity target;
  /* Of the hurt, or `bereaved`. */
  int32_t amount;
};

static const uint32_t nowhere = UINT32_MAX;

struct Crypt {
  struct Game* game;
  struct Beast* beasts;
  uint32_t* places;
  struct Message* messages;
  uint32_t beast_count, beast_room, gaps, entity_count, entity_room, message_count, message_room;
};

static void* with_room(void* items, uint32_t* room, uint32_t needed, size_t size) {
  if (needed <= *room) return items;
  *room = 2 * needed;
  void* grown = realloc(items, *room * size);
  if (!grown) abort();
  return grown;
}

static struct Beast* find(const struct Crypt* crypt, sbl_entity entity) {
  const uint32_t id = entity - 1;
  return id < crypt->entity_count && crypt->places[id] != nowhere ? &crypt->beasts[crypt->places[id]] : NULL;
}

static bool is_grub(const struct Crypt* crypt, sbl_entity entity) {
  const struct Beast* found = find(crypt, entity);
  return found && found->kind == CRYPT_GRUB;
}

static void sleep_then(struct Beast* b, int32_t ticks, enum Phase phase) {
  b->timer = ticks;
  b->phase = (uint8_t)phase;
}

static void brood(struct Beast* b) {
  b->count < 5 ? sleep_then(b, 20 + roll(&b->is.luck, 30), HIVE_HATCHED) : sleep_then(b, 1, HIVE_WAITING);
}

static void hatch(struct Crypt* crypt, struct Beast* b) {
  const sbl_entity hive = b->is.id + 1;
  ++b->count;
  brood(b);
  crypt_spawn(crypt, CRYPT_GRUB, -1);
  crypt->beasts[crypt->beast_count - 1].own.other = hive;
}

static void look(struct Beast* b) { sleep_then(b, 10 + roll(&b->is.luck, 30), HUNTER_LOOKED); }

static void choose_prey(struct Crypt* crypt, struct Beast* b) {
  b->own.other = game_prey(crypt->game, b->is.id);
  b->count = 3;
  is_grub(crypt, b->own.other) ? sleep_then(b, 4, HUNTER_STRUCK) : look(b);
}

static void strike(struct Crypt* crypt, struct Beast* b) {
  if (!is_grub(crypt, b->own.other)) {
    look(b);
    return;
  }
  crypt_hurt(crypt, b->own.other, 1 + roll(&b->is.luck, 3));
  ++b->is.tally;
  --b->count > 0 ? sleep_then(b, 4, HUNTER_STRUCK) : look(b);
}

static void fly(struct Beast* b) {
  const sbl_vec place = b->own.place;
  if (b->count-- == 0) {
    b->is.tally += (int32_t)(place.x * 1000);
    sleep_then(b, 10 + roll(&b->is.luck, 60), BAT_RESTED);
    return;
  }
  const sbl_vec ahead = {place.x - place.y * 0.1F, place.y + place.x * 0.1F};
  const float length = sqrtf(ahead.x * ahead.x + ahead.y * ahead.y);
  b->own.place = (sbl_vec){ahead.x / length, ahead.y / length};
  sleep_then(b, 1, BAT_FLEW);
}

static void watch(struct Beast* b) { sleep_then(b, 50 + roll(&b->is.luck, 50), LOOKOUT_WATCHED); }

static void raise_alarm(struct Crypt* crypt, struct Beast* b) {
  if (b->count-- == 0) {
    watch(b);
    return;
  }
  game_fire(crypt->game, b->is.id, b->is.health);
  b->timer = 4;
}

static void crawl(struct Beast* b) {
  if (b->count-- == 0) {
    sleep_then(b, 5 + roll(&b->is.luck, 20), GRUB_FED);
    return;
  }
  ++b->is.tally;
  sleep_then(b, 3, GRUB_CRAWLED);
}

static void forage(struct Beast* b) {
  b->count = (int16_t)(2 + roll(&b->is.luck, 4));
  crawl(b);
}

/* A spawn may move `b`. */
static void tick(struct Crypt* crypt, struct Beast* b) {
  if (b->is.health <= 0 && b->phase < DYING) {
    if (b->kind == CRYPT_GRUB) crypt_hurt(crypt, b->own.other, bereaved);
    sleep_then(b, 10, DYING);
    return;
  }
  if (--b->timer != 0) return;
  switch (b->phase) {
    case HIVE_WAITING: brood(b); break;
    case HIVE_HATCHED: hatch(crypt, b); break;
    case HUNTER_IDLE: look(b); break;
    case HUNTER_LOOKED: choose_prey(crypt, b); break;
    case HUNTER_STRUCK: strike(crypt, b); break;
    case BAT_RESTED:
      b->count = (int16_t)(20 + roll(&b->is.luck, 40));
      fly(b);
      break;
    case BAT_FLEW: fly(b); break;
    case LOOKOUT_IDLE: watch(b); break;
    case LOOKOUT_WATCHED:
      ++b->is.tally;
      watch(b);
      break;
    case LOOKOUT_FIRED: raise_alarm(crypt, b); break;
    case GRUB_BORN:
      game_enlist(crypt->game, b->is.id);
      forage(b);
      break;
    case GRUB_CRAWLED: crawl(b); break;
    case GRUB_FED:
      ++find(crypt, b->own.other)->is.tally;
      --b->is.health;
      forage(b);
      break;
    default:
      game_crumble(crypt->game, b->is.id, b->post);
      b->phase = GONE;
      break;
  }
}

static void deliver(struct Beast* b, int32_t amount) {
  if (amount == bereaved) {
    --b->count;
  } else if (b->kind == CRYPT_HIVE) {
    b->is.tally -= amount;
  } else {
    b->is.health -= amount;
    if (b->kind != CRYPT_LOOKOUT) return;
    b->count = 3;
    sleep_then(b, 1, LOOKOUT_FIRED);
  }
}

static void close_gaps(struct Crypt* crypt) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < crypt->beast_count; ++i) {
    uint32_t* place = &crypt->places[crypt->beasts[i].is.id];
    if (*place == nowhere) continue;
    *place = kept;
    crypt->beasts[kept++] = crypt->beasts[i];
  }
  crypt->beast_count = kept;
  crypt->gaps = 0;
}

struct Crypt* crypt_create(struct Game* game) {
  struct Crypt* crypt = calloc(1, sizeof *crypt);
  if (!crypt) abort();
  crypt->game = game;
  return crypt;
}

void crypt_destroy(struct Crypt* crypt) {
  free(crypt->beasts);
  free(crypt->places);
  free(crypt->messages);
  free(crypt);
}

sbl_entity crypt_spawn(struct Crypt* crypt, enum CryptKind kind, int32_t post) {
  static const uint8_t first_phases[] = {HIVE_WAITING, HUNTER_IDLE, BAT_RESTED, LOOKOUT_IDLE, GRUB_BORN};
  const uint32_t id = crypt->entity_count++, place = crypt->beast_count++;
  crypt->places = with_room(crypt->places, &crypt->entity_room, crypt->entity_count, sizeof *crypt->places);
  crypt->beasts = with_room(crypt->beasts, &crypt->beast_room, crypt->beast_count, sizeof *crypt->beasts);
  crypt->places[id] = place;
  crypt->beasts[place] = (struct Beast){.is = {.id = id, .luck = first_luck(id), .health = 20},
                                        .timer = 1,
                                        .post = post,
                                        .kind = (uint8_t)kind,
                                        .phase = first_phases[kind],
                                        .own.place = {1, 0}};
  return id + 1;
}

void crypt_remove(struct Crypt* crypt, sbl_entity entity) {
  struct Beast* b = find(crypt, entity);
  if (!b) return;
  sleep_then(b, 0, GONE);
  crypt->places[b->is.id] = nowhere;
  ++crypt->gaps;
}

void crypt_hurt(struct Crypt* crypt, sbl_entity target, int32_t amount) {
  crypt->messages = with_room(crypt->messages, &crypt->message_room, ++crypt->message_count, sizeof *crypt->messages);
  crypt->messages[crypt->message_count - 1] = (struct Message){target, amount};
}

void crypt_tick(struct Crypt* crypt) {
  if (crypt->gaps > crypt->beast_count / 16) close_gaps(crypt);
  for (uint32_t i = 0, count = crypt->beast_count; i < count; ++i) tick(crypt, &crypt->beasts[i]);
  for (uint32_t i = 0; i < crypt->message_count; ++i) {
    struct Beast* target = find(crypt, crypt->messages[i].target);
    if (target && target->phase < DYING) deliver(target, crypt->messages[i].amount);
  }
  crypt->message_count = 0;
}

const struct CryptVariables* crypt_get(const struct Crypt* crypt, sbl_entity entity) {
  const struct Beast* found = find(crypt, entity);
  return found ? &found->is : NULL;
}
