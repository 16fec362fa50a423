/* Preloaded into gfc by faults_test.cpp. It counts the calls that change files, and at the one numbered FAULT_STEP does
 * as FAULT says: `full` fails it, a number raises that signal, and anything else is run as a shell command. With
 * FAULT_ON_READ it counts reads instead, and acts when that one has given its first half. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_due(int is_read) {
  static int step;
  const char* wanted = getenv("FAULT_STEP");
  return wanted != NULL && is_read == (getenv("FAULT_ON_READ") != NULL) && ++step == atoi(wanted);
}

/* Says whether the call is to fail. The file `.struck` tells the test that there was such a step. */
static int strike(void) {
  const char* fault = getenv("FAULT");
  close(open(".struck", O_WRONLY | O_CREAT, 0600));
  unsetenv("LD_PRELOAD");
  errno = ENOSPC;
  if (strcmp(fault, "full") == 0) return 1;
  return atoi(fault) != 0 ? raise(atoi(fault)) : system(fault);
}

static int fails(void) { return is_due(0) && strike(); }

ssize_t read(int file, void* bytes, size_t size) {
  if (!is_due(1)) return syscall(SYS_read, file, bytes, size);
  const ssize_t count = syscall(SYS_read, file, bytes, size / 2);
  strike();
  return count;
}

ssize_t write(int file, const void* bytes, size_t size) {
  if (file <= STDERR_FILENO || lseek(file, 0, SEEK_CUR) < 0 || !is_due(0)) return syscall(SYS_write, file, bytes, size);
  const ssize_t count = syscall(SYS_write, file, bytes, size / 2);
  return strike() ? -1 : count;
}

int fsync(int file) { return fails() ? -1 : (int)syscall(SYS_fsync, file); }

int ftruncate(int file, off_t size) { return fails() ? -1 : (int)syscall(SYS_ftruncate, file, size); }

int link(const char* from, const char* to) { return fails() ? -1 : linkat(AT_FDCWD, from, AT_FDCWD, to, 0); }

int rename(const char* from, const char* to) {
  return fails() ? -1 : (int)syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}
