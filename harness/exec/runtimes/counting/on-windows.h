// What counting.c needs of Windows.
#include <io.h>
#include <windows.h>

// The start-up code is linked before the program's.
extern int mainCRTStartup(void);
#define FIRST_ADDRESS mainCRTStartup
#define UNLESS_DEFINED common

// A frame pointer may point anywhere into its frame here, so it leads to no caller.
static inline const void *return_address_of_caller(void *const *frame) { return (void)frame, NULL; }

// A warm runner would run this for each case, and never close the copy.
static int kept_output(void) { return getenv("BANRYE_RUNNER") ? 1 : _dup(1); }

// The path may have letters that the code page lacks.
static int open_lines(void) {
  static wchar_t name[4 * MAX_PATH];
  return GetEnvironmentVariableW(L"BANRYE_LINES", name, 4 * MAX_PATH) ? _wopen(name, _O_RDONLY | _O_BINARY) : -1;
}

static const void *contents_of(int file, size_t bytes) {
  void *contents = malloc(bytes);
  return contents && _lseek(file, 0, SEEK_SET) == 0 && _read(file, contents, bytes) == (int)bytes ? contents : NULL;
}

static void (*sampler)(int);

static DWORD WINAPI keep_sampling(void *unused) {
  (void)unused;
  for (;;) Sleep(SAMPLE_MICROS / 1000), sampler(0);
  return 0;
}

static void call_often(void (*sample)(int)) {
  sampler = sample;
  CreateThread(NULL, 0, keep_sampling, NULL, 0, NULL);
}
