/** Added to a wide copy: long arithmetic that ends the program where it overflows, so that no wrong answer is printed. */
final class BanryeWide {
  private static long noted;

  /** An exception would not do: the program may catch it, or be in a thread whose death leaves the status at 0. */
  private static int overflow() {
    java.lang.System.err.println("Exception in thread \"main\" java.lang.ArithmeticException: the wide copy overflows");
    java.lang.System.exit(1);
    return 0;
  }

  static long add(long a, long b) {
    long sum = a + b;
    return ((a ^ sum) & (b ^ sum)) < 0 ? overflow() : sum;
  }

  static long subtract(long a, long b) {
    long difference = a - b;
    return ((a ^ b) & (a ^ difference)) < 0 ? overflow() : difference;
  }

  static long multiply(long a, long b) {
    return java.lang.Math.multiplyHigh(a, b) == a * b >> 63 ? a * b : overflow();
  }

  static long shift(long a, long b) {
    return a == 0 || b >= 0 && b < 64 && a << b >> b == a ? a << b : overflow();
  }

  /** A program that builds an int from bits may mean bit 31 as the sign or as a value, so the copy gives no answer. */
  static long shiftBits(long a, long b) {
    return shift(a, b) >> 31 == 1 ? overflow() : a << b;
  }

  /** What `>>>` makes of a negative number depends on its width. */
  static long shiftUnsigned(long a, long b) {
    return a < 0 ? narrow(a) >>> b : a >>> b;
  }

  static int sum(int a, int b) {
    return narrow((long) a + b);
  }

  static long sum(long a, long b) {
    return add(a, b);
  }

  static <T> java.util.Comparator<T> comparator(java.util.function.ToLongBiFunction<T, T> difference) {
    return (a, b) -> java.lang.Long.signum(difference.applyAsLong(a, b));
  }

  static int narrow(long value) {
    return value == (int) value ? (int) value : overflow();
  }

  /** Unlike a cast, this may stand as a statement. */
  static long widen(long value) {
    return value;
  }

  static long truncate(double value) {
    return java.lang.Math.abs(value) >= 0x1p63 ? overflow() : (long) value;
  }

  /** `added(a[i++] += note(b))` evaluates its target once, and works out the old value from the new one. */
  static long note(long operand) {
    return noted = operand;
  }

  static long added(long result) {
    return add(result - noted, noted);
  }

  static long added(int result) {
    return narrow(add((int) (result - noted), noted));
  }

  static long subtracted(long result) {
    return subtract(result + noted, noted);
  }

  static long subtracted(int result) {
    return narrow(subtract((int) (result + noted), noted));
  }
}
