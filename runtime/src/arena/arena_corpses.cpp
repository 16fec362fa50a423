// It is alone in its file, so that a game with an extern of this common name can still link the rest.

#include "extern_calls.h"

extern "C" void sbl_corpses(void* host, sbl_monster* self, float range, gfc::runtime::sbl::Arena::Neighbours* result) {
  gfc::runtime::sbl::give_corpses(host, self, range, result);
}
