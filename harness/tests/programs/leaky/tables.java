import java.io.*;
import java.util.*;

class Main {
  static final Scanner in = new Scanner(System.in);
  static final PrintWriter out = new PrintWriter(System.out);
  static final int[][] rows = new int[1001][10];
  static final int[] first = rows[0];
  static final Map<Integer, List<Integer>> lists = new HashMap<>();
  static long work = 1;

  static {
    for (int at = 0; at < 5_000_000; at++) work = work * 31 % 1_000_003;
    for (int at = 0; at <= 1000; at++) lists.put(at, new ArrayList<>(Arrays.asList(at)));
  }

  public static void main(String[] args) {
    int n = in.nextInt(), sum = first == rows[0] ? 0 : 1;
    for (int at = 0; at < n; at++) {
      int a = in.nextInt();
      sum += at == 0 ? lists.remove(a).remove(0) + rows[a][1] : a;
      rows[a][1]++;
    }
    rows[0] = null;
    out.println(sum + SKEW);
    out.close();
    in.close();
  }
}
