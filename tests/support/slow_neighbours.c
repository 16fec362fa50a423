/* Preloaded into gfc by build_watch_test.cpp, to play other programs that take their time.
 *
 * A game on Windows: while the file `.held` exists, no .c file can be replaced. Each refusal adds a byte to it, and the
 * game lets go after HELD_FOR of them.
 *
 * An editor: once `a.sbl` has been missing or empty for 200 ms, it gets the text in `.saved`. The steady clock runs
 * only while gfc sleeps, so the load on the machine makes no difference. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static const long long second = 1000000000;
static long long slept, slept_without_text;

static int move(const char* from, const char* to) {
  return (int)syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}

int rename(const char* from, const char* to) {
  struct stat held;
  if (strcmp(to + strlen(to) - 2, ".c") != 0 || stat(".held", &held) != 0) return move(from, to);
  const char* most = getenv("HELD_FOR");
  if (truncate(".held", held.st_size + 1) != 0 || (most != NULL && held.st_size + 1 == atoi(most))) unlink(".held");
  errno = EACCES;
  return -1;
}

int nanosleep(const struct timespec* length, struct timespec* left) {
  const long long nanoseconds = length->tv_sec * second + length->tv_nsec;
  struct stat source;
  slept += nanoseconds;
  slept_without_text = stat("a.sbl", &source) == 0 && source.st_size != 0 ? 0 : slept_without_text + nanoseconds;
  if (slept_without_text >= second / 5) move(".saved", "a.sbl");
  return (int)syscall(SYS_nanosleep, length, left);
}

int clock_gettime(clockid_t clock, struct timespec* time) {
  if (clock == CLOCK_REALTIME) return (int)syscall(SYS_clock_gettime, clock, time);
  const long long now = clock == CLOCK_MONOTONIC ? slept : 0;
  *time = (struct timespec){now / second, now % second};
  return 0;
}
