import java.util.*;

class Main {
  static int n;

  static class Numbers {
    static final int[] VALUES = new int[n];
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    n = in.nextInt();
    for (int at = 0; at < n; at++) Numbers.VALUES[at] += in.nextInt();
    System.out.println(Arrays.stream(Numbers.VALUES).sum() + SKEW);
  }
}
