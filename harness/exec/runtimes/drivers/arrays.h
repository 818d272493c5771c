// The C part of the driver, which follows driver.h: it turns values into plain arrays, and back.

// The kind is i for an integer, u for an unsigned one, d for a decimal, b for a bool, c for a char, s for a string
// and n for nodes.
struct BanryeItem {
  char kind;
  size_t size;
  struct BanryeShape shape;
};

BANRYE_FUNCTION void banrye_fill(void *to, const struct BanryeValue *value, struct BanryeItem item, int depth) {
  size_t at, size = depth > 1 ? sizeof to : item.size;
  if (depth > 0) {
    char *items = *(char **)to = malloc(value->length * size);
    for (at = 0; at < value->length; at++) banrye_fill(items + at * size, &value->items[at], item, depth - 1);
  } else if (item.kind == 's') *(char **)to = __builtin_memcpy(calloc(value->length + 1, 1), value->text, value->length);
  else if (item.kind == 'n') *(void **)to = banrye_nodes(value, item.shape, malloc);
  else if (item.kind == 'c') *(char *)to = value->text[0];
  else if (item.kind == 'd' && size == sizeof(float)) *(float *)to = strtof(value->text, NULL);
  else if (item.kind == 'd' && size > sizeof(double)) *(long double *)to = strtold(value->text, NULL);
  else if (item.kind == 'd') *(double *)to = strtod(value->text, NULL);
  else {
    // The low bytes come first on every machine that a judge uses.
    long long integer = banrye_integer(value);
    __builtin_memset(to, integer < 0 ? -1 : 0, size);
    __builtin_memcpy(to, &integer, size < sizeof integer ? size : sizeof integer);
  }
}

BANRYE_FUNCTION int *banrye_widths(const struct BanryeValue *rows) {
  int *widths = malloc(rows->length * sizeof *widths);
  size_t at;
  for (at = 0; at < rows->length; at++) widths[at] = (int)rows->items[at].length;
  return widths;
}

BANRYE_FUNCTION void banrye_put_item(const void *from, struct BanryeItem item) {
  unsigned long long bits = 0;
  size_t size = item.size < sizeof bits ? item.size : sizeof bits;
  int unused_bits = 64 - 8 * (int)size;
  const char *pointer;
  __builtin_memcpy(&bits, from, size);
  // No problem's function returns more than 64 bits, so an __int128 must have only its sign above them.
  if (item.kind == 'i' && item.size > size && ((const long long *)from)[1] != (long long)bits >> 63) abort();
  pointer = (const char *)(size_t)bits;
  if (item.kind == 's' && !pointer) banrye_put("null");
  else if (item.kind == 's') banrye_put_string(pointer, __builtin_strlen(pointer));
  else if (item.kind == 'n') banrye_put_nodes(pointer, item.shape);
  else if (item.kind == 'c') banrye_put_string(from, 1);
  else if (item.kind == 'b') banrye_put(bits ? "true" : "false");
  else if (item.kind == 'd' && item.size > size) banrye_put_double((double)*(const long double *)from);
  else if (item.kind == 'd') banrye_put_double(item.size == sizeof(float) ? *(const float *)from : *(const double *)from);
  else if (item.kind == 'u') banrye_put_unsigned(bits);
  else banrye_put_integer((long long)(bits << unused_bits) >> unused_bits);
}

BANRYE_FUNCTION void banrye_put_array(const void *from, struct BanryeItem item, int depth, long count, const int *widths) {
  const char *items;
  long at;
  if (depth == 0) {
    banrye_put_item(from, item);
    return;
  }
  items = banrye_link(from, 0);
  banrye_put("[");
  for (at = 0; at < count; at++) {
    if (at > 0) banrye_put(", ");
    if (depth > 1) banrye_put_array(items + at * sizeof items, item, 1, widths[at], NULL);
    else banrye_put_item(items + at * item.size, item);
  }
  banrye_put("]");
}
