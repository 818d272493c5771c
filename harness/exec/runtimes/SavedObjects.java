import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The content of some static fields and of all that they lead to. It is put back in place, so identities hold. */
final class SavedObjects {
  /** No case can change these, or none is the program's own. */
  private static final Class<?>[] CONSTANT = {
    String.class, Integer.class, Long.class, Short.class, Byte.class, Double.class, Float.class, Character.class,
    Boolean.class, BigInteger.class, BigDecimal.class, Class.class, Charset.class, Locale.class,
    Warm.Input.class, Warm.Output.class,
  };
  /** These have state outside their fields. */
  private static final Class<?>[] UNSAVABLE = {Thread.class, ClassLoader.class, java.io.FileDescriptor.class};
  private static final int PIECE = 1 << 12;

  private interface Change {
    void undo() throws ReflectiveOperationException;
  }

  private final List<Change> changes = new ArrayList<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Object> waiting = new ArrayDeque<>();
  private final Map<Class<?>, List<Field>> fieldsByClass = new HashMap<>();
  private final Map<Class<?>, Object> zerosByType = new HashMap<>();

  /** Throws a RuntimeException for an object that cannot be saved, or by the deadline. */
  SavedObjects(List<Field> statics, Object stream, long deadline) throws ReflectiveOperationException {
    reach(stream);
    for (Field field : statics) save(null, field);
    while (!waiting.isEmpty()) {
      if (System.nanoTime() > deadline) throw new IllegalStateException("too many objects");
      Object object = waiting.pop();
      if (object.getClass().isArray()) saveArray(object);
      else for (Field field : fieldsOf(object.getClass())) save(object, field);
    }
    seen.clear();
  }

  void restore() throws ReflectiveOperationException {
    for (Change change : changes) change.undo();
  }

  private static boolean isOneOf(Class<?>[] kinds, Object object) {
    for (Class<?> kind : kinds) if (kind.isInstance(object)) return true;
    return false;
  }

  private void reach(Object object) {
    if (object == null || isOneOf(CONSTANT, object)) return;
    if (isOneOf(UNSAVABLE, object)) throw new IllegalStateException(object.getClass().getName());
    if (seen.add(object)) waiting.push(object);
  }

  private List<Field> fieldsOf(Class<?> kind) {
    return fieldsByClass.computeIfAbsent(kind, absent -> {
      List<Field> fields = new ArrayList<>();
      for (Class<?> each = kind; each != null; each = each.getSuperclass()) {
        for (Field field : each.getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers())) continue;
          field.setAccessible(true);
          fields.add(field);
        }
      }
      return fields;
    });
  }

  private void save(Object owner, Field field) throws ReflectiveOperationException {
    Object value = field.get(owner);
    reach(value);
    if (!Modifier.isFinal(field.getModifiers())) changes.add(() -> field.set(owner, value));
  }

  /** In pieces, so that the parts that hold only zeros take no memory. */
  private void saveArray(Object array) {
    Class<?> type = array.getClass().getComponentType();
    Object zeros = zerosByType.computeIfAbsent(type, absent -> Array.newInstance(type, PIECE));
    if (array instanceof Object[]) for (Object item : (Object[]) array) reach(item);
    for (int at = 0, total = Array.getLength(array); at < total; at += PIECE) {
      int from = at, length = Math.min(PIECE, total - from);
      Object piece = Array.newInstance(type, length);
      System.arraycopy(array, from, piece, 0, length);
      Object saved = type.isPrimitive() && Arrays.deepEquals(new Object[] {piece}, new Object[] {zeros}) ? zeros : piece;
      changes.add(() -> System.arraycopy(saved, 0, array, from, length));
    }
  }
}
