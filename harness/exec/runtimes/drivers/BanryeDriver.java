/**
 * Reads one JSON value for each parameter, calls the method and prints its result. As a stream, it drops what the method
 * prints. It has no imports, since it follows the method's class, and no static initializer, which would slow down a
 * warm runner.
 */
final class BanryeDriver extends java.io.OutputStream {
  private static java.io.PrintStream answers;
  private final StringBuilder printed = new StringBuilder();
  private String input;
  private int at;

  @Override
  public void write(int value) {}

  @Override
  public void write(byte[] bytes, int from, int length) {}

  static void mute() {
    answers = System.out;
    System.setOut(new java.io.PrintStream(new BanryeDriver()));
  }

  /** With `changed` at 0 or more, that argument is printed. The first `nullableLevels` print null as []. */
  static void run(Class<?> owner, String name, int changed, int nullableLevels, Class<?>... types) throws Throwable {
    try {
      BanryeDriver driver = new BanryeDriver();
      driver.input = readInput();
      java.lang.reflect.Method method = owner.getDeclaredMethod(name, types);
      method.setAccessible(true);
      java.lang.reflect.Type[] declared = method.getGenericParameterTypes();
      Object[] arguments = new Object[types.length];
      for (int index = 0; index < types.length; index++) arguments[index] = driver.read(declared[index]);
      boolean isStatic = java.lang.reflect.Modifier.isStatic(method.getModifiers());
      Object result = method.invoke(isStatic ? null : make(owner), arguments);
      driver.print(changed < 0 ? result : arguments[changed], nullableLevels);
      answers.write(driver.printed.append('\n').toString().getBytes("UTF-8"));
      answers.flush();
    } catch (java.lang.reflect.InvocationTargetException wrapper) {
      throw withoutDriver(wrapper.getCause());
    } catch (Throwable thrown) {
      throw withoutDriver(thrown);
    }
  }

  private static Throwable withoutDriver(Throwable thrown) {
    StackTraceElement[] frames = thrown.getStackTrace();
    int kept = 0;
    while (kept < frames.length && !frames[kept].getClassName().matches("BanryeDriver|.*\\.reflect\\..*")) kept++;
    thrown.setStackTrace(java.util.Arrays.copyOf(frames, kept));
    if (thrown.getCause() != null) withoutDriver(thrown.getCause());
    return thrown;
  }

  private static String readInput() throws java.io.IOException {
    byte[] bytes = new byte[256];
    int length = 0;
    for (int got; (got = System.in.read(bytes, length, bytes.length - length)) > 0; ) {
      length += got;
      if (length == bytes.length) bytes = java.util.Arrays.copyOf(bytes, 4 * length);
    }
    return new String(bytes, 0, length, "UTF-8") + "\n";
  }

  private static Object make(Class<?> type, Object... values) throws ReflectiveOperationException {
    java.lang.reflect.Constructor<?> constructor =
        values.length == 0 ? type.getDeclaredConstructor() : type.getDeclaredConstructor(int.class);
    constructor.setAccessible(true);
    return constructor.newInstance(values);
  }

  private static java.lang.reflect.Field fieldOf(Class<?> type, String name) throws NoSuchFieldException {
    java.lang.reflect.Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static java.lang.reflect.Field[] linksOf(Class<?> type) throws NoSuchFieldException {
    if (type.getName().endsWith("ListNode")) return new java.lang.reflect.Field[] {fieldOf(type, "next")};
    return new java.lang.reflect.Field[] {fieldOf(type, "left"), fieldOf(type, "right")};
  }

  private char peek() {
    while (input.charAt(at) <= ' ' || input.charAt(at) == ',') at++;
    return input.charAt(at);
  }

  private Object read(java.lang.reflect.Type type) throws ReflectiveOperationException {
    if (peek() == '[') return readList(type);
    if (peek() == '"') return type == char.class || type == Character.class ? (Object) readString().charAt(0) : readString();
    int from = at;
    while (input.charAt(at) > ' ' && input.charAt(at) != ',' && input.charAt(at) != ']') at++;
    String word = input.substring(from, at);
    if (word.equals("null")) return null;
    if (type == int.class || type == Integer.class) return Integer.valueOf(word);
    if (type == long.class || type == Long.class) return Long.valueOf(word);
    if (type == boolean.class || type == Boolean.class) return Boolean.valueOf(word);
    if (type == short.class || type == Short.class) return Short.valueOf(word);
    if (type == byte.class || type == Byte.class) return Byte.valueOf(word);
    if (type == float.class || type == Float.class) return Float.valueOf(word);
    return Double.valueOf(word);
  }

  private String readString() {
    StringBuilder text = new StringBuilder();
    for (at++; input.charAt(at) != '"'; at++) {
      char letter = input.charAt(at);
      if (letter == '\\') {
        letter = input.charAt(++at);
        int known = "bfnrt".indexOf(letter);
        if (known >= 0) letter = "\b\f\n\r\t".charAt(known);
        else if (letter == 'u') letter = (char) Integer.parseInt(input.substring(at + 1, (at += 4) + 1), 16);
      }
      text.append(letter);
    }
    at++;
    return text.toString();
  }

  private static Class<?> classOf(java.lang.reflect.Type type) {
    if (type instanceof Class) return (Class<?>) type;
    if (type instanceof java.lang.reflect.ParameterizedType) {
      return classOf(((java.lang.reflect.ParameterizedType) type).getRawType());
    }
    return java.lang.reflect.Array.newInstance(classOf(itemOf(type)), 0).getClass();
  }

  /** The items of a tree or a linked list are integers. */
  private static java.lang.reflect.Type itemOf(java.lang.reflect.Type type) {
    if (type instanceof Class) return ((Class<?>) type).isArray() ? ((Class<?>) type).getComponentType() : int.class;
    if (type instanceof java.lang.reflect.ParameterizedType) {
      return ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0];
    }
    return ((java.lang.reflect.GenericArrayType) type).getGenericComponentType();
  }

  private Object readList(java.lang.reflect.Type type) throws ReflectiveOperationException {
    java.util.List<Object> items = new java.util.ArrayList<>();
    java.lang.reflect.Type item = itemOf(type);
    for (at++; peek() != ']'; ) items.add(read(item));
    at++;
    Class<?> made = classOf(type);
    if (made.isInstance(items)) return items;
    if (made == java.util.LinkedList.class) return new java.util.LinkedList<>(items);
    if (!made.isArray()) return nodesOf(items, made);
    Object array = java.lang.reflect.Array.newInstance(made.getComponentType(), items.size());
    for (int index = 0; index < items.size(); index++) {
      if (array instanceof int[]) ((int[]) array)[index] = (Integer) items.get(index);
      else java.lang.reflect.Array.set(array, index, items.get(index));
    }
    return array;
  }

  private static Object nodesOf(java.util.List<Object> values, Class<?> type) throws ReflectiveOperationException {
    Object[] nodes = values.toArray();
    for (int index = 0; index < nodes.length; index++) if (nodes[index] != null) nodes[index] = make(type, nodes[index]);
    java.lang.reflect.Field[] links = linksOf(type);
    int later = 1;
    for (Object node : nodes) {
      for (java.lang.reflect.Field link : links) if (node != null && later < nodes.length) link.set(node, nodes[later++]);
    }
    return nodes.length == 0 ? null : nodes[0];
  }

  private static java.util.List<Object> valuesOf(Object root) throws ReflectiveOperationException {
    java.lang.reflect.Field[] links = linksOf(root.getClass());
    // Nodes may be shared, so only a return to an ancestor is a cycle. Brent's method needs just one ancestor.
    java.util.ArrayDeque<Object[]> pending = new java.util.ArrayDeque<>();
    for (pending.push(new Object[] {root, 1, null}); !pending.isEmpty(); ) {
      Object[] step = pending.pop();
      Object node = step[0], ancestor = step[2];
      int depth = (Integer) step[1];
      if (node == null) continue;
      if (node == ancestor) throw new IllegalStateException("the nodes of the result form a cycle");
      if (Integer.bitCount(depth) == 1) ancestor = node;
      for (java.lang.reflect.Field link : links) pending.push(new Object[] {link.get(node), depth + 1, ancestor});
    }
    java.lang.reflect.Field value = fieldOf(root.getClass(), "val");
    java.util.List<Object> items = new java.util.ArrayList<>();
    items.add(root);
    for (int index = 0; index < items.size(); index++) {
      Object node = items.get(index);
      if (node == null) continue;
      for (java.lang.reflect.Field link : links) items.add(link.get(node));
      items.set(index, value.get(node));
    }
    while (items.get(items.size() - 1) == null) items.remove(items.size() - 1);
    return items;
  }

  private void print(Object value, int nullableLevels) throws ReflectiveOperationException {
    if (value == null) printed.append(nullableLevels > 0 ? "[]" : "null");
    else if (value instanceof Double || value instanceof Float) printDouble(((Number) value).doubleValue());
    else if (value instanceof Number || value instanceof Boolean) printed.append(value);
    else if (value instanceof CharSequence || value instanceof Character) printString(value.toString());
    else if (value instanceof Iterable) printList(((Iterable<?>) value), nullableLevels - 1);
    else if (value instanceof int[]) printed.append(java.util.Arrays.toString((int[]) value));
    else if (value.getClass().isArray()) {
      Object[] items = new Object[java.lang.reflect.Array.getLength(value)];
      for (int index = 0; index < items.length; index++) items[index] = java.lang.reflect.Array.get(value, index);
      printList(java.util.Arrays.asList(items), nullableLevels - 1);
    } else printList(valuesOf(value), 0);
  }

  private void printList(Iterable<?> items, int nullableLevels) throws ReflectiveOperationException {
    String gap = "";
    printed.append('[');
    for (Object item : items) {
      printed.append(gap);
      print(item, nullableLevels);
      gap = ", ";
    }
    printed.append(']');
  }

  private void printDouble(double value) {
    if (Double.isFinite(value)) printed.append(value);
    else printString(String.valueOf(value));
  }

  private void printString(String text) {
    printed.append('"');
    for (int index = 0, code; index < text.length(); index += Character.charCount(code)) {
      code = text.codePointAt(index);
      int known = "\"\\\b\f\n\r\t".indexOf(code);
      if (known >= 0) printed.append('\\').append("\"\\bfnrt".charAt(known));
      else if (code < ' ' || code >> 11 == 0xd800 >> 11) printed.append('\\').append(String.format("u%04x", code));
      else printed.appendCodePoint(code);
    }
    printed.append('"');
  }
}
