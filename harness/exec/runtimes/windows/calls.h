// What each function that a program may import means for its snapshot. A name that ends in * stands for all that start so.

// Each gives the same in every case, and changes nothing that is not put back. Any other call ends the prelude.
// Nothing has been printed by then, so fflush does nothing. The handles and the atoms belong to the library of threads.
static const char SAME_IN_EVERY_CASE[] =
  "malloc calloc realloc free _strdup _aligned_malloc _aligned_free atexit _onexit _crt_atexit signal "
  "mem* strlen strnlen strcmp strncmp strcpy strncpy strcat strncat strchr strrchr strstr strspn strcspn wcslen wcsnlen "
  "is* tolower toupper towlower towupper btowc wctob wctype mbrtowc wcrtomb localeconv ___lc_* ___mb_cur_max_func "
  "__pctype_func _ctype _HUGE _sys_errlist _sys_nerr __p_* _errno getenv atoi strtol strtoul qsort bsearch abs labs llabs div "
  "sqrt* cbrt* pow* exp* log* sin* cos* tan* asin* acos* atan* ceil* floor* round* trunc* fmod* fabs* hypot* _hypot* "
  "__iob_func __acrt_iob_func _fileno fflush setvbuf setbuf _setmode "
  "MultiByteToWideChar WideCharToMultiByte IsDBCSLeadByteEx GetLastError SetLastError GetModuleHandle* GetProcAddress "
  "TlsAlloc TlsGetValue TlsSetValue InitializeCriticalSection* EnterCriticalSection LeaveCriticalSection DeleteCriticalSection "
  "GetCurrentProcess GetCurrentThread GetCurrentThreadId GetThreadPriority GetHandleInformation DuplicateHandle "
  "AddAtomA FindAtomA GetAtomNameA CreateMutexA ReleaseMutex WaitForSingleObject CloseHandle "
  "CreateEvent* CreateSemaphore* Interlocked* InitializeSRWLock AcquireSRWLock* ReleaseSRWLock*";

// After one of these, the descriptors and the streams are set up anew.
static const char USING_FILES[] =
  "fopen* _wfopen* _fsopen _wfsopen freopen* _wfreopen* _fdopen _wfdopen tmpfile* fclose _fclose* "
  "_open* _wopen _sopen* _wsopen* _creat _wcreat _close _dup _dup2 _pipe";

// What these do cannot be put back, so the process ends with its case.
static const char LASTING[] =
  "_beginthread* CreateThread CreateRemoteThread* CreateTimerQueue* CreateThreadpool* QueueUserWorkItem RegisterWait* "
  "timeSetEvent SetWaitableTimer* CreateFiber* ConvertThread* Fls* "
  "system _wsystem _popen _wpopen _spawn* _wspawn* _exec* _wexec* CreateProcess* "
  "raise _putenv* _wputenv* SetEnvironmentVariable* _chdir _wchdir _chdrive SetCurrentDirectory* _umask* "
  "_set_* _setmaxstdio _setmbcp _wsetlocale _configthreadlocale _crt_at_quick_exit wcstok SetStdHandle "
  "CreateFileMapping* MapViewOfFile*";

static const struct Hook HOOKS[] = {
  {"malloc", our_malloc, NULL},
  {"calloc", our_calloc, NULL},
  {"realloc", our_realloc, &real_realloc},
  {"free", our_free, &real_free},
  {"_strdup", our_strdup, NULL},
  {"_aligned_malloc", our_aligned_malloc, NULL},
  {"_aligned_free", our_aligned_free, NULL},
  {"VirtualAlloc", NULL, &real_virtual_alloc},
  {"setvbuf", our_setvbuf, NULL},
  {"setbuf", our_setbuf, NULL},
  {"_setmode", our_setmode, NULL},
  {"_read", our_read, &real_read},
  {"fread", our_fread, &real_fread},
  {"atexit", our_atexit, NULL},
  {"_crt_atexit", our_atexit, NULL},
  {"_onexit", our_onexit, NULL},
  {"_cexit", run_exit_handlers, NULL},
  {"exit", our_exit, NULL},
  {"_exit", exit_at_once, NULL},
  {"_Exit", exit_at_once, NULL},
  {"quick_exit", exit_at_once, NULL},
  {"ExitProcess", our_exit_process, NULL},
  {"abort", our_abort, NULL},
  {"_assert", our_abort, NULL},
  {"_wassert", our_abort, NULL},
  {"signal", our_signal, &real_signal},
  {"clock", our_clock, NULL},
  {"setlocale", our_setlocale, &real_setlocale},
  {"TlsAlloc", our_tls_alloc, &real_tls_alloc},
  {"TlsSetValue", our_tls_set_value, &real_tls_set_value},
  {"AddAtomA", our_add_atom, &real_add_atom},
  {"DeleteCriticalSection", keep_lock, NULL},
};

static int is_listed(const char *name, const char *list) {
  while (*list) {
    size_t length = strcspn(list, " *");
    if (strncmp(name, list, length) == 0 && (list[length] == '*' || !name[length])) return 1;
    list += length + strspn(list + length, " *");
  }
  return 0;
}

// The call that comes through each stub.
static struct Call {
  void **slot, *function;
  char ends_prelude, uses_files, is_lasting;
} calls[STUB_COUNT];
static size_t call_count;

static void list_call(struct Import import) {
  // The runtime itself imports this one.
  if (strcmp(import.name, "_fcloseall") == 0) c_library = memory_at(*import.slot).AllocationBase;
  // A variable is imported through a slot too.
  if (!is_code(*import.slot)) return;
  void *ours = hook_for(import, HOOKS, COUNT(HOOKS));
  int ends_prelude = !is_listed(import.name, SAME_IN_EVERY_CASE);
  if (!ours && !ends_prelude) return;
  require(call_count < STUB_COUNT && unlock_slot(import.slot));
  calls[call_count++] = (struct Call){import.slot, ours ? ours : *import.slot, ends_prelude, is_listed(import.name, USING_FILES),
                                      is_listed(import.name, LASTING)};
}

static void direct_calls(int in_prelude) {
  for (size_t index = 0; index < call_count; index++) {
    const struct Call *call = &calls[index];
    int is_watched = in_prelude ? call->ends_prelude : call->uses_files || call->is_lasting;
    *call->slot = is_watched ? stubs + index * STUB_BYTES : call->function;
  }
}
