import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * Warm FOLDER MAIN_CLASS: runs batches of cases in one JVM; see exec/warm.ts for the batch format.
 * With BANRYE_CLASSES=kept the program's static fields are put back for each case. Otherwise its classes are loaded anew.
 */
public final class Warm {
  private static final int BUFFER_BYTES = 1 << 22;
  private static final long BATCH_NANOS = 250_000_000;

  private static final int ASSERTION = 2;
  private static final int OTHER_OK_STATUS =
      Integer.parseInt(System.getenv().getOrDefault("BANRYE_OTHER_OK_STATUS", "0"));

  /** One stream for all cases, since a static field may keep a reader of it. */
  static final class Input extends InputStream {
    private ByteArrayInputStream bytes;
    boolean wasUsed;

    void refill(byte[] input) {
      bytes = new ByteArrayInputStream(input);
      wasUsed = false;
    }

    private ByteArrayInputStream used() {
      wasUsed = true;
      return bytes;
    }

    @Override
    public int read() {
      return used().read();
    }

    @Override
    public int read(byte[] target, int from, int length) {
      return length == 0 ? 0 : used().read(target, from, length);
    }

    @Override
    public int available() {
      return used().available();
    }

    @Override
    public boolean markSupported() {
      return true;
    }

    @Override
    public void mark(int limit) {
      used().mark(limit);
    }

    @Override
    public void reset() {
      used().reset();
    }
  }

  /** What the program prints, up to its exit. */
  static final class Output extends OutputStream {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    volatile Integer exitStatus;

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] source, int from, int length) {
      if (exitStatus != null || bytes.size() >= BUFFER_BYTES) exit(1);
      bytes.write(source, from, length);
    }
  }

  /** Unwinds the thread that called System.exit. */
  private static final class Exit extends Error {
    private static final long serialVersionUID = 1;

    Exit() {
      super(null, null, false, false);
    }
  }

  static final Input input = new Input();
  static volatile Output output;
  static OutputStream replies;
  /** When the case began, after any initializer that is run once for many cases. */
  static long began;
  private static ReusedClasses reused;

  /** Called in place of System.exit; see ProgramClasses. */
  public static void exit(int status) {
    if (output.exitStatus == null) output.exitStatus = status == OTHER_OK_STATUS ? 0 : status;
    throw new Exit();
  }

  /** A file that the harness shares. It is named in a variable, or else it is open already; see exec/channel.ts. */
  private static FileDescriptor shared(String variable, int number) throws ReflectiveOperationException, IOException {
    String name = System.getenv(variable);
    if (name != null) return new RandomAccessFile(name, "rw").getFD();
    Constructor<FileDescriptor> constructor = FileDescriptor.class.getDeclaredConstructor(int.class);
    constructor.setAccessible(true);
    return constructor.newInstance(number);
  }

  private static ByteBuffer readAll(FileChannel file) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate((int) file.size()).order(ByteOrder.LITTLE_ENDIAN);
    while (bytes.hasRemaining() && file.read(bytes, bytes.position()) > 0) {}
    bytes.rewind();
    return bytes;
  }

  private static byte[] nextBlob(ByteBuffer request) {
    byte[] blob = new byte[request.getInt()];
    request.get(blob);
    return blob;
  }

  /** Since JDK 25, main may be an instance method, and may take no arguments. */
  private static void callMain(Class<?> program, String[] words) throws ReflectiveOperationException {
    Method main;
    try {
      main = program.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException absent) {
      main = program.getDeclaredMethod("main");
    }
    main.setAccessible(true);
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = program.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {words});
  }

  /** Returns the fault, or 0 if the exit status would be 0. */
  private static int run(ProgramClasses classes, String mainClass, byte[] bytes, String[] words) throws Exception {
    output = new Output();
    input.refill(bytes);
    System.setIn(input);
    System.setOut(new PrintStream(output, false, "UTF-8"));
    int fault = 0;
    try {
      if (reused != null) reused.reset(words.length == 0 && !classes.usesDescriptors);
      ClassLoader loader = reused != null ? reused.loader : classes.newLoader();
      callMain(loader.loadClass(mainClass), words);
    } catch (InvocationTargetException | Error thrown) {
      fault = thrown.getCause() instanceof AssertionError ? ASSERTION : 1;
    }
    Thread[] threads = new Thread[64];
    for (boolean waited = true; waited; ) {
      waited = false;
      for (int index = Thread.enumerate(threads) - 1; index >= 0; index--) {
        if (threads[index] == Thread.currentThread() || threads[index].isDaemon()) continue;
        threads[index].join();
        waited = true;
      }
    }
    return output.exitStatus == null ? fault : output.exitStatus == 0 ? 0 : 1;
  }

  public static void main(String[] arguments) throws Exception {
    boolean reuses = "kept".equals(System.getenv("BANRYE_CLASSES"));
    ProgramClasses classes = new ProgramClasses(Paths.get(arguments[0]), reuses);
    if (reuses) reused = new ReusedClasses(classes, arguments[1]);
    FileChannel requests = new FileInputStream(shared("BANRYE_REQUEST", 3)).getChannel();
    FileChannel results = new FileOutputStream(shared("BANRYE_RESULTS", 4)).getChannel();
    FileDescriptor control = shared("BANRYE_CONTROL", 5);
    FileInputStream orders = new FileInputStream(control);
    replies = new FileOutputStream(control);
    FileChannel realInput = new FileOutputStream(FileDescriptor.in).getChannel();
    FileChannel realOutput = new FileInputStream(FileDescriptor.out).getChannel();
    FileChannel realOutputWriter = new FileOutputStream(FileDescriptor.out).getChannel();

    for (replies.write('\n'); orders.read() >= 0; replies.write('\n')) {
      ByteBuffer request = readAll(requests);
      int count = request.getInt();
      request.getInt(); // The memory limit, which -Xmx keeps.
      int wordCount = request.getInt(), fileCount = request.getInt();
      results.position(0);
      long deadline = System.nanoTime() + BATCH_NANOS;
      for (int index = 0; index < count && (index == 0 || System.nanoTime() < deadline); index++) {
        byte[] bytes = nextBlob(request);
        String[] words = new String[wordCount];
        for (int at = 0; at < wordCount; at++) words[at] = new String(nextBlob(request), "UTF-8");
        for (int at = 0; at < fileCount; at++) Files.write(Paths.get(new String(nextBlob(request), "UTF-8")), nextBlob(request));
        if (classes.usesDescriptors) {
          realInput.truncate(0).write(ByteBuffer.wrap(bytes), 0);
          realOutputWriter.truncate(0);
        }
        began = System.nanoTime();
        int fault = run(classes, arguments[1], bytes, words);
        if (classes.usesDescriptors) output.bytes.write(readAll(realOutput).array());

        byte[] printed = fault == 0 ? output.bytes.toByteArray() : new byte[0];
        ByteBuffer record = ByteBuffer.allocate(12 + printed.length).order(ByteOrder.LITTLE_ENDIAN);
        record.putInt(fault).putInt((int) ((System.nanoTime() - began) / 1000));
        record.putInt(printed.length).put(printed).rewind();
        while (record.hasRemaining()) results.write(record);
      }
    }
  }
}
