// The cases of a batch, and their results; see exec/warm.ts for the format.

enum { BUFFER_BYTES = 1 << 22, WORDS_BYTES = 1 << 16, BATCH_MICROS = 250000 };
enum { ASSERTION = 2, RUST_PANIC = 101 };

// Shared by a server and its children, so the server knows which case a dead child was on.
static struct Batch {
  uint32_t left, memory_mb, arguments, files, running, next, input_start, unread, input_end, in_memory;
  // Whether a child left its case for the next child to run.
  uint32_t handed_back;
  // What the program printed before the snapshot stays at the start of each case's output.
  uint32_t prelude_bytes;
  int ok_statuses[2];
  uint64_t began, case_began, micros_in_cases;
  struct {
    uint32_t fault, micros, length;
    char bytes[BUFFER_BYTES];
  } record;
  char request[BUFFER_BYTES], words[WORDS_BYTES];
} *batch;

// The program's argv, whose words each case replaces.
static char **case_arguments;

// Each system's server.h defines these. See exec/channel.ts for what each byte to the harness says.
static uint64_t now_micros(void);
static void tell_harness(char byte);
static void await_request(void);
static void add_result(const void *record, uint32_t length);
static void lay_file(const char *name, const char *bytes, uint32_t length);
static void lay_streams(const char *input, uint32_t length);
static uint32_t read_output(void);

static void await_batch(void) {
  tell_harness('\n');
  await_request();
  batch->next = 4 * sizeof(uint32_t);
  memcpy(&batch->left, batch->request, batch->next);
  batch->began = now_micros();
}

// Moves past the next blob of the request, and returns its length.
static uint32_t skip_blob(void) {
  uint32_t length;
  memcpy(&length, batch->request + batch->next, sizeof length);
  batch->next += sizeof length + length;
  return length;
}

// Copies the next blob to `word` as a C string, and returns where the next one may go.
static char *take_word(char *word) {
  uint32_t length = skip_blob();
  require(word + length < batch->words + WORDS_BYTES);
  memcpy(word, batch->request + batch->next - length, length);
  word[length] = 0;
  return word + length + 1;
}

static void take_arguments_and_files(void) {
  char *word = batch->words;
  for (uint32_t index = 1; index <= batch->arguments; index++) word = take_word(case_arguments[index] = word);
  for (uint32_t index = 0; index < batch->files; index++) {
    take_word(word);
    uint32_t length = skip_blob();
    lay_file(word, batch->request + batch->next - length, length);
  }
}

// Lays out the next case, or once more the case that is still running.
static void begin_case(void) {
  if (batch->running) {
    batch->next = batch->input_start - sizeof(uint32_t);
  } else {
    if (batch->left == 0 || now_micros() - batch->began > BATCH_MICROS) await_batch();
    batch->left--;
  }
  uint32_t length = skip_blob();
  batch->input_end = batch->next;
  batch->input_start = batch->unread = batch->next - length;
  take_arguments_and_files();
  batch->running = 1;
  batch->handed_back = 0;
  batch->record.length = batch->prelude_bytes;
  if (!batch->in_memory) lay_streams(batch->request + batch->unread, length);
  batch->case_began = now_micros();
}

static void end_case(int fault) {
  uint32_t length = batch->in_memory ? batch->record.length : read_output();
  batch->record.fault = fault ? fault : length == BUFFER_BYTES;
  batch->record.length = batch->record.fault ? 0 : length;
  batch->micros_in_cases += batch->record.micros = now_micros() - batch->case_began;
  add_result(&batch->record, 3 * sizeof(uint32_t) + batch->record.length);
  batch->running = 0;
}

static int fault_of_exit(int status) {
  if (status == batch->ok_statuses[0] || status == batch->ok_statuses[1]) return 0;
  return status == RUST_PANIC ? ASSERTION : 1;
}

static int is_set(const char *variable, const char *value) {
  const char *chosen = getenv(variable);
  return chosen && strcmp(chosen, value) == 0;
}

static int number_in(const char *variable) {
  const char *value = getenv(variable);
  return value ? atoi(value) : 0;
}

static void take_ok_statuses(void) {
  batch->ok_statuses[0] = number_in("BANRYE_OK_STATUS");
  batch->ok_statuses[1] = number_in("BANRYE_OTHER_OK_STATUS");
}
