/* The world of crypt.sbl, written by hand. Its functions do what those of sbl_world do. */
#pragma once

#include "game.h"

#ifdef __cplusplus
extern "C" {
#endif

enum CryptKind { CRYPT_HIVE, CRYPT_HUNTER, CRYPT_BAT, CRYPT_LOOKOUT, CRYPT_GRUB };

/* The variables that every kind has. */
struct CryptVariables {
  uint32_t id, luck;
  int32_t health, tally;
};

struct Crypt* crypt_create(struct Game* game);
void crypt_destroy(struct Crypt* crypt);
sbl_entity crypt_spawn(struct Crypt* crypt, enum CryptKind kind, int32_t post);
void crypt_remove(struct Crypt* crypt, sbl_entity entity);
void crypt_hurt(struct Crypt* crypt, sbl_entity target, int32_t amount);
void crypt_tick(struct Crypt* crypt);
/* NULL if there is no such monster. */
const struct CryptVariables* crypt_get(const struct Crypt* crypt, sbl_entity entity);

#ifdef __cplusplus
}
#endif
