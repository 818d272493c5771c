// The C++ part of the driver, which follows driver.h: it turns values into the function's types, and back.
#include <string>
#include <vector>

namespace banrye {

template <class Node> auto shape_of(Node *node) -> decltype((void)node->left, BanryeShape()) {
  return {sizeof *node, offsetof(Node, val), 2, {offsetof(Node, left), offsetof(Node, right)}};
}
template <class Node> auto shape_of(Node *node, ...) -> decltype((void)node->next, BanryeShape()) {
  return {sizeof *node, offsetof(Node, val), 1, {offsetof(Node, next), 0}};
}

template <class Number> void fill(Number &to, const BanryeValue &value) {
  to = std::is_floating_point<Number>::value ? Number(strtod(value.text, nullptr)) : Number(banrye_integer(&value));
}
inline void fill(char &to, const BanryeValue &value) { to = value.text[0]; }
inline void fill(std::string &to, const BanryeValue &value) { to = std::string(value.text, value.length); }
template <class Node> void fill(Node *&to, const BanryeValue &value) {
  to = static_cast<Node *>(banrye_nodes(&value, shape_of(to), [](size_t size) { return ::operator new(size); }));
}
// A vector gets no spare room, so that a sanitizer sees a read past its end.
template <class Item> void fill(std::vector<Item> &to, const BanryeValue &value) {
  to.reserve(value.length);
  for (size_t at = 0; at < value.length; at++) {
    Item item = Item();
    fill(item, value.items[at]);
    to.push_back(std::move(item));
  }
  free(value.items);
}

template <class Type> Type argument() {
  Type made = Type();
  fill(made, banrye_argument());
  return made;
}

template <class Number> void put(const Number &value) {
  if (std::is_floating_point<Number>::value) banrye_put_double(double(value));
  else if (std::is_unsigned<Number>::value) banrye_put_unsigned((unsigned long long)value);
  // No problem's function returns more than 64 bits, though an __int128 may hold more.
  else if (Number((long long)value) != value) abort();
  else banrye_put_integer((long long)value);
}
inline void put(bool value) { banrye_put(value ? "true" : "false"); }
inline void put(char value) { banrye_put_string(&value, 1); }
inline void put(const std::string &value) { banrye_put_string(value.data(), value.size()); }
template <class Node> void put(Node *const &root) { banrye_put_nodes(root, shape_of(root)); }
template <class Item> void put(const std::vector<Item> &items) {
  banrye_put("[");
  for (size_t at = 0; at < items.size(); at++) {
    if (at > 0) banrye_put(", ");
    put(static_cast<const Item &>(items[at]));
  }
  banrye_put("]");
}

}  // namespace banrye
