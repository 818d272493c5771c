// A Windows program that stands in for one of MinGW's. It has Wine run the cross tool of its own name on Linux.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define IMPORT(library, name) (void *)GetProcAddress(GetModuleHandleA(library), name)

static char script[] = "cd \"$1\" && exec > \"$2\" 2> \"$3\" < /dev/null && tool=x86_64-w64-mingw32-${4%.exe} && shift 4 &&"
                       "case $tool in *gcc | *g++) tool=$tool-posix; esac && exec $tool \"$@\"";

static char *unix_path(const wchar_t *path) {
  char *(*convert)(const wchar_t *) = IMPORT("kernel32", "wine_get_unix_file_name");
  return convert(path);
}

// A whole path may follow a flag, as in -IC:\lib.
static char *unix_word(const wchar_t *word) {
  const wchar_t *colon = wcsstr(word, L":\\") ? wcsstr(word, L":\\") : wcsstr(word, L":/");
  char *path = colon && colon > word ? unix_path(colon - 1) : NULL;
  int kept = path ? colon - 1 - word : (int)wcslen(word);
  size_t room = 4 * kept + (path ? strlen(path) : 0) + 1;
  char *text = calloc(room, 1);
  if (kept) WideCharToMultiByte(CP_UTF8, 0, word, kept, text, room, NULL, NULL);
  for (char *at = text; strncmp(text, "-D", 2) && (at = strchr(at, '\\'));) *at = '/';
  return path ? strcat(text, path) : text;
}

static void pass_on(const wchar_t *name, FILE *stream) {
  FILE *file = _wfopen(name, L"rb");
  for (int byte; file && (byte = getc(file)) != EOF;) putc(byte, stream);
  if (file) fclose(file);
  DeleteFileW(name);
}

int wmain(int count, wchar_t **words) {
  wchar_t self[MAX_PATH], folder[MAX_PATH], output[MAX_PATH], errors[MAX_PATH];
  GetModuleFileNameW(NULL, self, MAX_PATH);
  GetCurrentDirectoryW(MAX_PATH, folder);
  GetTempFileNameW(L"C:\\windows\\temp", L"out", 0, output);
  GetTempFileNameW(L"C:\\windows\\temp", L"err", 0, errors);
  char *first[] = {"/bin/sh", "-c", script, "sh", unix_path(folder), unix_path(output), unix_path(errors),
                   unix_word(wcsrchr(self, L'\\') + 1)};
  char **command = calloc(sizeof first + count * sizeof *command, 1);
  memcpy(command, first, sizeof first);
  for (int at = 1; at < count; at++) command[sizeof first / sizeof *first + at - 1] = unix_word(words[at]);

  LONG(WINAPI * run)(char **, int) = IMPORT("ntdll", "__wine_unix_spawnvp");
  int status = run(command, TRUE);
  setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
  pass_on(output, stdout), pass_on(errors, stderr);
  return status;
}
