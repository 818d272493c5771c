import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** A program's classes, loaded once so that they stay compiled. Their static fields start afresh for each case. */
final class ReusedClasses {
  final ClassLoader loader;
  private final List<Field> fields = new ArrayList<>();
  private final List<Object> zeros = new ArrayList<>();
  private Method initializer;

  /** Throws for a program in which another class has an initializer, whose moment to run cannot be known. */
  ReusedClasses(ProgramClasses classes, String mainClass) throws ReflectiveOperationException {
    loader = classes.newLoader();
    for (String name : classes.initialized) {
      if (!name.equals(mainClass)) throw new NoSuchMethodException(name + " has an initializer");
      initializer = loader.loadClass(name).getDeclaredMethod(ProgramClasses.INITIALIZER);
      initializer.setAccessible(true);
    }
    for (String[] place : classes.staticFields) {
      Field field = loader.loadClass(place[0]).getDeclaredField(place[1]);
      field.setAccessible(true);
      fields.add(field);
      zeros.add(Array.get(Array.newInstance(field.getType(), 1), 0));
    }
  }

  void reset() throws ReflectiveOperationException {
    for (int index = 0; index < fields.size(); index++) fields.get(index).set(null, zeros.get(index));
    if (initializer != null) initializer.invoke(null);
  }
}
