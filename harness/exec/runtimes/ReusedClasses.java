import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/**
 * A program's classes, loaded once so that they stay compiled. Their static fields start afresh for each case:
 * by running the initializer again or, where that is slower, by putting back what it made.
 */
final class ReusedClasses {
  /** A quicker initializer is always run again. */
  private static final long SLOW_NANOS = 300_000;
  /** Saving may take this many times as long as the initializer, beside the time to load its own classes. */
  private static final long SAVING_FACTOR = 4, SAVING_NANOS = 100_000_000;
  private static final int TIMED_CASES = 8;
  /** An initializer may draw a seed, so it is run anew once the cases have taken this many times as long. */
  private static final long RENEWAL = 100;

  final ClassLoader loader;
  private final List<Field> fields = new ArrayList<>();
  private final List<Object> zeros = new ArrayList<>();
  private Method initializer;

  private boolean maySave = true;
  private int runs, restores;
  private long initializerNanos = Long.MAX_VALUE, restoreNanos = Long.MAX_VALUE, renewal;
  private SavedObjects saved;
  /** The streams as the initializer left them, and what it printed. */
  private InputStream in;
  private PrintStream out;
  private Warm.Output output;
  private byte[] printed;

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

  /** `readsOnlySystemIn` says that the initializer has no other way to learn about the case. */
  void reset(boolean readsOnlySystemIn) throws ReflectiveOperationException, IOException {
    if (saved != null && maySave && System.nanoTime() < renewal) {
      restore();
      return;
    }
    saved = null;
    for (int index = 0; index < fields.size(); index++) fields.get(index).set(null, zeros.get(index));
    if (initializer == null) return;
    maySave &= readsOnlySystemIn;
    boolean mayBeSlow = maySave && initializerNanos >= SLOW_NANOS;
    if (mayBeSlow) Warm.replies.write('<');
    try {
      initialize();
    } finally {
      if (mayBeSlow) Warm.replies.write('>');
    }
  }

  private void initialize() throws ReflectiveOperationException {
    int threads = Thread.activeCount();
    long began = System.nanoTime();
    initializer.invoke(null);
    long nanos = System.nanoTime() - began;
    initializerNanos = Math.min(initializerNanos, nanos);
    maySave &= !Warm.input.wasUsed && Thread.activeCount() == threads;
    // The first run also loads classes, so it shows only an initializer that is very slow.
    if (!maySave || initializerNanos < (runs++ == 0 ? SAVING_NANOS : SLOW_NANOS)) return;
    in = System.in;
    out = System.out;
    output = Warm.output;
    printed = output.bytes.toByteArray();
    try {
      saved = new SavedObjects(fields, new Object[] {in, out}, System.nanoTime() + SAVING_NANOS + SAVING_FACTOR * nanos);
      Warm.began = System.nanoTime();
      renewal = Warm.began + RENEWAL * (Warm.began - began);
    } catch (RuntimeException | OutOfMemoryError unsavable) {
      maySave = false;
    }
  }

  private void restore() throws ReflectiveOperationException, IOException {
    long began = System.nanoTime();
    saved.restore();
    System.setIn(in);
    System.setOut(out);
    Warm.output = output;
    output.exitStatus = null;
    output.bytes.reset();
    output.bytes.write(printed);
    Warm.began = System.nanoTime();
    restoreNanos = Math.min(restoreNanos, Warm.began - began);
    if (++restores == TIMED_CASES && restoreNanos > initializerNanos) maySave = false;
  }
}
