/**
 * Added to a counting copy. See exec/counter.ts for the budget's file and the report.
 * It has no initializer, since a warm runner would then have to load the program anew for each case.
 */
final class BanryeCounting implements java.lang.Runnable {
  private static final int FIRST_READING = 4096, SAMPLE_MILLIS = 2;

  private static long steps, nextCheck, nextReading;
  private static long[] stepsAt;
  private static int runningLine, mainDepth;
  private static boolean isReported;
  private static java.io.PrintStream output;
  private static BanryeCounting sampler;

  private final long[] samples = new long[1 << 16];
  private final long nanos;

  private BanryeCounting(double seconds) {
    nanos = (long) (seconds * 1e9);
  }

  static boolean step(int line) {
    runningLine = line;
    if (++steps >= nextCheck || line >= stepsAt.length) check(line);
    stepsAt[line]++;
    return true;
  }

  private static java.lang.String[] budget() {
    try (java.io.InputStream file = new java.io.FileInputStream(".banrye-budget")) {
      byte[] bytes = new byte[64];
      return new java.lang.String(bytes, 0, file.read(bytes)).split(" ");
    } catch (java.io.IOException missing) {
      return new java.lang.String[] {"" + java.lang.Long.MAX_VALUE};
    }
  }

  /** The budget is read again and again, since a snapshot may hold that of an earlier case. */
  private static synchronized void check(int line) {
    if (stepsAt == null) stepsAt = new long[0];
    if (line >= stepsAt.length) stepsAt = java.util.Arrays.copyOf(stepsAt, 2 * line + 256);
    if (steps < nextCheck) return;
    java.lang.String[] budget = budget();
    if (budget.length > 1 && java.lang.System.getenv("BANRYE_RUNNER") == null) {
      startSampling(java.lang.Double.parseDouble(budget[1]));
      return;
    }
    long most = java.lang.Long.parseLong(budget[0]);
    if (steps > most) {
      report(true);
      java.lang.System.exit(0);
    }
    if (steps >= nextReading) nextReading = java.lang.Math.max(FIRST_READING, steps + steps / 2);
    nextCheck = most < nextReading ? most + 1 : nextReading;
  }

  private static void startSampling(double seconds) {
    nextCheck = java.lang.Long.MAX_VALUE;
    sampler = new BanryeCounting(seconds);
    java.lang.Thread thread = new java.lang.Thread(sampler);
    thread.setDaemon(true);
    thread.start();
  }

  @java.lang.Override
  public void run() {
    for (int half = 0; half < 2; half++) {
      java.util.Arrays.fill(samples, 0);
      for (long end = java.lang.System.nanoTime() + nanos / 2; java.lang.System.nanoTime() < end; ) {
        java.util.concurrent.locks.LockSupport.parkNanos(SAMPLE_MILLIS * 1_000_000L);
        samples[runningLine % samples.length]++;
      }
    }
    report(true);
    java.lang.Runtime.getRuntime().halt(0);
  }

  private static synchronized void report(boolean isCut) {
    if (isReported) return;
    isReported = true;
    long[] counts = sampler != null ? sampler.samples : stepsAt != null ? stepsAt : new long[0];
    long total = 0;
    java.lang.StringBuilder pairs = new java.lang.StringBuilder();
    for (int line = 1; line < counts.length; line++) {
      if (counts[line] > 0) pairs.append(' ').append(line).append(':').append(counts[line]);
      total += counts[line];
    }
    java.io.PrintStream stream = output != null ? output : java.lang.System.out;
    stream.print("\1work " + (isCut ? 1 : 0) + " " + total + pairs + "\2");
    stream.flush();
  }

  /** A program may close its output, and a driver redirects it. */
  static void keepOutput() {
    if (output != null) return;
    output = java.lang.System.out;
    java.lang.System.setOut(new java.io.PrintStream(output) {
      @java.lang.Override
      public void close() {
        flush();
      }
    });
  }

  static void enter() {
    mainDepth++;
  }

  /** The outermost `main` reports, once the threads that it started have ended. */
  static void leave() {
    if (--mainDepth > 0) return;
    java.lang.Thread[] threads = new java.lang.Thread[64];
    for (int at = java.lang.Thread.enumerate(threads) - 1; at >= 0; at--) {
      if (threads[at] == java.lang.Thread.currentThread() || threads[at].isDaemon()) continue;
      try {
        threads[at].join();
      } catch (java.lang.InterruptedException interrupted) {
        break;
      }
    }
    report(false);
  }

  static void exit(int status) {
    report(false);
    java.lang.System.exit(status);
  }
}
