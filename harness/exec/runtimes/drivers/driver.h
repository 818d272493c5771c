// The part of the driver that C and C++ share: JSON, nodes, and keeping the function's prints out of the answer.
// It includes few headers, since their names could clash with the function's own.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define BANRYE_FUNCTION __attribute__((unused)) static
#define BANRYE_QUOTED(name) #name
#define BANRYE_LINKED(prefix, name) BANRYE_QUOTED(prefix) name

// A list has items, a string has its bytes, and any other value has its spelling.
struct BanryeValue {
  char kind, *text;
  size_t length;
  struct BanryeValue *items;
};

// Where a node's fields lie. A linked list has one link, and a tree has two.
struct BanryeShape {
  size_t size, value, link_count, links[2];
};

// A runner that keeps the streams in memory drops what is printed while this is set.
int BANRYE_MUTED = 1;
static FILE *banrye_answers;
static char *banrye_unread, *banrye_text;
static size_t banrye_length, banrye_room;

extern int banrye_control(int, int, ...) __asm__(BANRYE_LINKED(__USER_LABEL_PREFIX__, "fcntl"));

// This runs before any static initializer of the function's file. Command 0 of fcntl copies a descriptor.
__attribute__((constructor(103))) static void banrye_mute(void) {
  const char *runner = getenv("BANRYE_RUNNER");
  int is_muted = runner && __builtin_strcmp(runner, "snapshot") == 0;
  banrye_answers = fdopen(is_muted ? 1 : banrye_control(1, 0, 3), "w");
  if (!banrye_answers || (!is_muted && !freopen("/dev/null", "w", stdout))) abort();
}

BANRYE_FUNCTION void banrye_require(int condition, const char *otherwise) {
  if (condition) return;
  fprintf(stderr, "runtime error: %s\n", otherwise);
  exit(1);
}

// Makes room for one more item. The room doubles whenever the count is a power of two.
BANRYE_FUNCTION void *banrye_grown(void *items, size_t count, size_t size) {
  if (count > 0 && (count < 8 || (count & (count - 1)))) return items;
  return realloc(items, (count ? 2 * count : 8) * size);
}

BANRYE_FUNCTION char banrye_peek(void) {
  while (*banrye_unread > 0 && *banrye_unread <= ' ') banrye_unread++;
  return *banrye_unread;
}

BANRYE_FUNCTION unsigned long banrye_code_unit(void) {
  char digits[5] = {0};
  size_t at;
  for (at = 0; at < 4 && *banrye_unread; at++) digits[at] = *banrye_unread++;
  return strtoul(digits, NULL, 16);
}

// Writes the escape that follows a backslash as UTF-8, and returns where it ends.
BANRYE_FUNCTION char *banrye_unescape(char *to) {
  char letter = *banrye_unread++;
  const char *pair = __builtin_strchr("b\bf\fn\nr\rt\t", letter);
  unsigned long code = letter == 'u' ? banrye_code_unit() : (unsigned char)(pair ? pair[1] : letter);
  int later;
  if (code >> 10 == 0x36 && banrye_unread[0] == '\\' && banrye_unread[1] == 'u') {
    banrye_unread += 2;
    code = 0x10000 + ((code & 1023) << 10) + (banrye_code_unit() & 1023);
  }
  later = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *to++ = (char)(later ? 0xff80 >> later | code >> 6 * later : code);
  while (later--) *to++ = (char)(0x80 | (code >> 6 * later & 63));
  return to;
}

BANRYE_FUNCTION struct BanryeValue banrye_parse(void) {
  struct BanryeValue value = {0, NULL, 0, NULL};
  value.kind = banrye_peek();
  banrye_require(value.kind, "the input ends before its last argument");
  value.text = banrye_unread++;
  if (value.kind == '[') {
    while (banrye_peek() != ']') {
      value.items = (struct BanryeValue *)banrye_grown(value.items, value.length, sizeof value);
      value.items[value.length++] = banrye_parse();
      if (banrye_peek() == ',') banrye_unread++;
    }
    banrye_unread++;
  } else if (value.kind == '"') {
    char *to = value.text, letter;
    while ((letter = *banrye_unread++) != '"') {
      banrye_require(letter && *banrye_unread, "a string of the input has no end");
      if (letter == '\\') to = banrye_unescape(to);
      else *to++ = letter;
    }
    value.length = to - value.text;
  } else {
    while (*banrye_unread > ' ' && *banrye_unread != ',' && *banrye_unread != ']') banrye_unread++;
  }
  return value;
}

BANRYE_FUNCTION struct BanryeValue banrye_argument(void) {
  size_t length = 0, room = 512;
  while (!banrye_unread || length == room) {
    banrye_unread = (char *)realloc(banrye_unread, (room *= 2) + 1);
    length += fread(banrye_unread + length, 1, room - length, stdin);
    banrye_unread[length] = 0;
  }
  return banrye_parse();
}

BANRYE_FUNCTION long long banrye_integer(const struct BanryeValue *value) {
  return value->kind == 't' ? 1 : (long long)strtoull(value->text, NULL, 10);
}

BANRYE_FUNCTION void *banrye_nodes(const struct BanryeValue *list, struct BanryeShape shape, void *(*make)(size_t)) {
  char **nodes = (char **)calloc(list->length + 1, sizeof *nodes), *root;
  size_t at, link, later = 1;
  for (at = 0; at < list->length; at++) {
    int value = (int)banrye_integer(&list->items[at]);
    if (list->items[at].kind == 'n') continue;
    nodes[at] = (char *)__builtin_memset(make(shape.size), 0, shape.size);
    __builtin_memcpy(nodes[at] + shape.value, &value, sizeof value);
  }
  for (at = 0; at < list->length; at++) {
    for (link = 0; nodes[at] && link < shape.link_count && later < list->length; link++) {
      __builtin_memcpy(nodes[at] + shape.links[link], &nodes[later++], sizeof *nodes);
    }
  }
  root = nodes[0];
  free(nodes);
  return root;
}

BANRYE_FUNCTION void banrye_put(const char *text) {
  for (; *text; text++) {
    if (banrye_length == banrye_room) banrye_text = (char *)realloc(banrye_text, banrye_room = 2 * banrye_room + 256);
    banrye_text[banrye_length++] = *text;
  }
}

BANRYE_FUNCTION void banrye_put_unsigned(unsigned long long value) {
  char digits[24] = {0}, *first = digits + 23;
  do *--first = (char)('0' + value % 10);
  while (value /= 10);
  banrye_put(first);
}

BANRYE_FUNCTION void banrye_put_integer(long long value) {
  if (value < 0) banrye_put("-");
  banrye_put_unsigned(value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value);
}

BANRYE_FUNCTION void banrye_put_double(double value) {
  char text[40];
  int digits = 15;
  do snprintf(text, sizeof text, value - value == 0 ? "%.*g" : "\"%.*g\"", digits, value);
  while (digits++ < 17 && strtod(text, NULL) != value);
  banrye_put(text);
}

BANRYE_FUNCTION void banrye_put_string(const char *text, size_t length) {
  static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
  banrye_put("\"");
  for (; length > 0; length--, text++) {
    char spelled[8] = {0};
    const char *found = *text ? __builtin_strchr(escaped, *text) : NULL;
    if (found) spelled[0] = '\\', spelled[1] = letters[found - escaped];
    else if ((unsigned char)*text < ' ') snprintf(spelled, sizeof spelled, "\\u%04x", (unsigned char)*text);
    else spelled[0] = *text;
    banrye_put(spelled);
  }
  banrye_put("\"");
}

BANRYE_FUNCTION const char *banrye_link(const char *node, size_t offset) {
  __builtin_memcpy(&node, node + offset, sizeof node);
  return node;
}

// Nodes may be shared, so only a return to an ancestor is a cycle. Brent's method needs just one ancestor.
BANRYE_FUNCTION void banrye_refuse_cycle(const char *root, struct BanryeShape shape) {
  struct Step {
    const char *node, *ancestor;
    size_t depth;
  } step = {NULL, NULL, 1}, *pending = (struct Step *)malloc(2 * sizeof step);
  size_t count = 1, room = 2, link;
  step.node = root;
  pending[0] = step;
  while (count > 0) {
    step = pending[--count];
    if (!step.node) continue;
    banrye_require(step.node != step.ancestor, "the nodes of the result form a cycle");
    if (count + 2 > room) pending = (struct Step *)realloc(pending, (room *= 2) * sizeof step);
    for (link = 0; link < shape.link_count; link++, count++) {
      pending[count].node = banrye_link(step.node, shape.links[link]);
      pending[count].ancestor = step.depth & (step.depth - 1) ? step.ancestor : step.node;
      pending[count].depth = step.depth + 1;
    }
  }
  free(pending);
}

BANRYE_FUNCTION void banrye_put_nodes(const void *root, struct BanryeShape shape) {
  const char **nodes = (const char **)banrye_grown(NULL, 0, sizeof *nodes);
  size_t count = 1, at, link;
  nodes[0] = (const char *)root;
  banrye_refuse_cycle(nodes[0], shape);
  for (at = 0; at < count; at++) {
    for (link = 0; nodes[at] && link < shape.link_count; link++, count++) {
      nodes = (const char **)banrye_grown(nodes, count, sizeof *nodes);
      nodes[count] = banrye_link(nodes[at], shape.links[link]);
    }
  }
  while (count > 0 && !nodes[count - 1]) count--;
  banrye_put("[");
  for (at = 0; at < count; at++) {
    int value;
    if (at > 0) banrye_put(", ");
    if (nodes[at]) __builtin_memcpy(&value, nodes[at] + shape.value, sizeof value), banrye_put_integer(value);
    else banrye_put("null");
  }
  banrye_put("]");
  free(nodes);
}

BANRYE_FUNCTION void banrye_finish(void) {
  banrye_put("\n");
  BANRYE_MUTED = 0;
  fwrite(banrye_text, 1, banrye_length, banrye_answers);
  fflush(banrye_answers);
  BANRYE_MUTED = 1;
}
