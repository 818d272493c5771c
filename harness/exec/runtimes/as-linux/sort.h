// A judge's qsort merges. So it keeps equal items in order, takes a comparator that gives only 0 or 1, and is never slow.

typedef int (*Comparator)(const void *, const void *);

void __real_qsort(void *items, size_t count, size_t size, Comparator compare);

static inline void copy_item(char *to, const char *from, size_t size) {
  if (size == 4) memcpy(to, from, 4);
  else if (size == 8) memcpy(to, from, 8);
  else memcpy(to, from, size);
}

static void merge_sort(char *items, size_t count, size_t size, Comparator compare, char *merged) {
  if (count < 2) return;
  char *middle = items + count / 2 * size, *end = items + count * size, *left = items, *right = middle, *to = merged;
  merge_sort(left, count / 2, size, compare, merged);
  merge_sort(right, count - count / 2, size, compare, merged);
  for (; left < middle && right < end; to += size) {
    if (compare(left, right) <= 0) copy_item(to, left, size), left += size;
    else copy_item(to, right, size), right += size;
  }
  memcpy(to, left, middle - left);
  memcpy(items, merged, right - items);
}

void __wrap_qsort(void *items, size_t count, size_t size, Comparator compare) {
  char *merged = (char *)malloc(count * size);
  if (merged) merge_sort((char *)items, count, size, compare, merged);
  else if (count > 1) __real_qsort(items, count, size, compare);
  free(merged);
}
