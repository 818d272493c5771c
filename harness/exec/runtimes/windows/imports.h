// An executable or a DLL calls each function of another DLL through a slot, which the loader fills and we may change.

struct Import {
  const char *name;
  void **slot;
};

// A function of ours that takes the place of an import. `real` receives the import.
struct Hook {
  const char *name;
  void *ours, *real;
};

static const IMAGE_NT_HEADERS *headers_of(const char *module) {
  return (const IMAGE_NT_HEADERS *)(module + ((const IMAGE_DOS_HEADER *)module)->e_lfanew);
}

// Returns NULL if the module has no such table.
static void *table_of(char *module, int kind) {
  DWORD offset = headers_of(module)->OptionalHeader.DataDirectory[kind].VirtualAddress;
  return offset ? module + offset : NULL;
}

static void visit_imports(char *module, void (*visit)(struct Import)) {
  const IMAGE_IMPORT_DESCRIPTOR *library = table_of(module, IMAGE_DIRECTORY_ENTRY_IMPORT);
  for (; library && library->Name; library++) {
    const IMAGE_THUNK_DATA *names = (const IMAGE_THUNK_DATA *)(module + library->OriginalFirstThunk);
    require(library->OriginalFirstThunk != 0);
    for (void **slot = (void **)(module + library->FirstThunk); names->u1.Ordinal; names++, slot++) {
      int has_name = !IMAGE_SNAP_BY_ORDINAL(names->u1.Ordinal);
      visit((struct Import){has_name ? (char *)((IMAGE_IMPORT_BY_NAME *)(module + (size_t)names->u1.AddressOfData))->Name : "", slot});
    }
  }
}

// Returns NULL if there is none. The hook learns what it replaces.
static void *hook_for(struct Import import, const struct Hook *hooks, size_t count) {
  for (const struct Hook *hook = hooks; hook < hooks + count; hook++) {
    if (strcmp(hook->name, import.name) != 0) continue;
    if (hook->real) memcpy(hook->real, import.slot, sizeof *import.slot);
    return hook->ours;
  }
  return NULL;
}

static char *c_library;

// The linker may have sent the runtime's own calls to a function of runtimes/as-linux/.
static void *c_function(const char *name) {
  void *function = GetProcAddress((HMODULE)c_library, name);
  require(function != NULL);
  return function;
}

static MEMORY_BASIC_INFORMATION memory_at(const void *address) {
  MEMORY_BASIC_INFORMATION memory = {0};
  VirtualQuery(address, &memory, sizeof memory);
  return memory;
}

static int is_code(const void *address) {
  return memory_at(address).Protect & (PAGE_EXECUTE | PAGE_EXECUTE_READ | PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY);
}

// The 32-bit msvcrt.dll keeps its slots among its code.
static int unlock_slot(void **slot) {
  DWORD before;
  return VirtualProtect(slot, sizeof *slot, is_code(slot) ? PAGE_EXECUTE_READWRITE : PAGE_READWRITE, &before);
}
