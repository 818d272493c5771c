/** Added to a reporting copy: int arithmetic that ends the program at its first overflow. */
final class BanryeReporting {
  private static long noted;

  private static int report(int line, java.lang.String what) {
    java.lang.System.err.println(
        "Main.java:" + line + ":1: runtime error: signed integer overflow: " + what + " cannot be represented in type 'int'");
    java.lang.System.exit(1);
    return 0;
  }

  static int add(int line, int a, long b) {
    return a + b == (int) (a + b) ? (int) (a + b) : report(line, a + " + " + b);
  }

  static int subtract(int line, int a, long b) {
    return a - b == (int) (a - b) ? (int) (a - b) : report(line, a + " - " + b);
  }

  static int multiply(int line, int a, long b) {
    return a == 0 || b == (int) b && a * b == (int) (a * b) ? (int) (a * b) : report(line, a + " * " + b);
  }

  static int shift(int line, int a, long b) {
    return a == 0 || b < 32 && a << b >> b == a ? a << b : report(line, a + " << " + b);
  }

  static int narrow(int line, long value) {
    return value == (int) value ? (int) value : report(line, "" + value);
  }

  static int narrow(int line, double value) {
    return value >= 0x1p31 || value <= -0x1p31 - 1 ? report(line, "" + value) : (int) value;
  }

  /** `added(line, a[i++] += note(b))` evaluates its target once, and works out the old value from the new one. */
  static int note(int operand) {
    noted = operand;
    return operand;
  }

  static long note(long operand) {
    return noted = operand;
  }

  static int added(int line, int result) {
    return add(line, (int) (result - noted), noted);
  }

  static int subtracted(int line, int result) {
    return subtract(line, (int) (result + noted), noted);
  }
}
