import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A program's class files, held in memory with their calls of System.exit sent to Warm.exit. */
final class ProgramClasses {
  /** As long as "<clinit>", which it replaces. */
  static final String INITIALIZER = "$restart";
  private static final int STATIC = 0x8, FINAL = 0x10;
  /** The statics of interfaces, synthetic classes and enums are taken for constants. */
  private static final int CONSTANT_CLASS = 0x200 | 0x1000 | 0x4000;
  private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;
  /** The size of a constant, by its tag (JVM specification, 4.4). */
  private static final int[] CONSTANT_BYTES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

  private final Map<String, byte[]> classes = new HashMap<>();
  /** Whether the program may go round System.in and System.out. */
  boolean usesDescriptors;
  /** If resettable: the classes that have an initializer, and the class and name of each static field. */
  final List<String> initialized = new ArrayList<>();
  final List<String[]> staticFields = new ArrayList<>();
  private final boolean resettable;

  /** With `resettable`, static fields lose `final`, and an initializer becomes a method that can be called again. */
  ProgramClasses(Path folder, boolean resettable) throws IOException {
    this.resettable = resettable;
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toArray(Path[]::new)) {
        String name = folder.relativize(file).toString();
        // Our own folder has a hyphen in its name, which no package can.
        if (!name.matches("[^-]*\\.class")) continue;
        name = name.replaceAll("\\.class$", "").replace(File.separatorChar, '.');
        classes.put(name, patch(name, Files.readAllBytes(file)));
      }
    }
  }

  ClassLoader newLoader() {
    return new ClassLoader(ProgramClasses.class.getClassLoader()) {
      // The program's own classes come first: asking the parent costs an exception, and it may have the name too.
      @Override
      protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) return getParent().loadClass(name);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    };
  }

  /** `at` is where the constants end (JVM specification, 4.1 and 4.5). */
  private void openStaticFields(String className, ByteBuffer file, int at, String[] texts) {
    at += 8 + 2 * file.getChar(at + 6);
    int fields = file.getChar(at);
    for (at += 2; fields > 0; fields--) {
      int start = at;
      boolean isConstant = false;
      at += 8;
      for (int attributes = file.getChar(start + 6); attributes > 0; attributes--) {
        isConstant |= texts[file.getChar(at)].equals("ConstantValue");
        at += 6 + file.getInt(at + 2);
      }
      if ((file.getChar(start) & STATIC) == 0 || isConstant) continue;
      file.putChar(start, (char) (file.getChar(start) & ~FINAL));
      byte[] name = texts[file.getChar(start + 2)].getBytes(StandardCharsets.ISO_8859_1);
      staticFields.add(new String[] {className, new String(name, StandardCharsets.UTF_8)});
    }
  }

  private byte[] patch(String className, byte[] bytes) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(bytes);
    int count = file.getChar(8);
    int[] places = new int[count];
    String[] texts = new String[count];
    int end = 10;
    for (int index = 1; index < count; index++) {
      int tag = bytes[end];
      places[index] = end + 1;
      end += 1 + CONSTANT_BYTES[tag];
      if (tag == LONG || tag == DOUBLE) index++;
      if (tag != TEXT) continue;
      int length = file.getChar(places[index]);
      texts[index] = new String(bytes, end, length, StandardCharsets.ISO_8859_1);
      usesDescriptors |= texts[index].equals("java/io/FileDescriptor") || texts[index].startsWith("/dev/std");
      end += length;
    }
    for (int place : places) {
      if (place == 0 || bytes[place - 1] != METHOD) continue;
      String owner = texts[file.getChar(places[file.getChar(place)])];
      String name = texts[file.getChar(places[file.getChar(place + 2)])];
      // A hook would never run here, though it may print or set the exit status. Such a program gets fresh processes.
      if (owner.equals("java/lang/Runtime") && name.equals("addShutdownHook")) throw new IOException("a shutdown hook");
      if (owner.equals("java/lang/System") && name.equals("exit")) file.putChar(place, (char) (count + 1));
    }
    if (resettable && (file.getChar(end) & CONSTANT_CLASS) == 0) {
      openStaticFields(className, file, end, texts);
      int initializer = Arrays.asList(texts).indexOf("<clinit>");
      if (initializer >= 0) {
        initialized.add(className);
        System.arraycopy(INITIALIZER.getBytes("UTF-8"), 0, bytes, places[initializer] + 2, INITIALIZER.length());
      }
    }
    file.putChar(8, (char) (count + 2));

    ByteArrayOutputStream patched = new ByteArrayOutputStream();
    DataOutputStream writer = new DataOutputStream(patched);
    writer.write(bytes, 0, end);
    writer.write(TEXT);
    writer.writeUTF("Warm");
    writer.write(CLASS);
    writer.writeChar(count);
    writer.write(bytes, end, bytes.length - end);
    return patched.toByteArray();
  }
}
