import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.HashMap;
import java.util.Map;

public class Main {
  static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
  static int[] tree;

  static int read() throws IOException {
    in.nextToken();
    return (int) in.nval;
  }

  static void add(int at, int amount) {
    for (; at < tree.length; at += at & -at) tree[at] += amount;
  }

  static int upTo(int at) {
    int sum = 0;
    for (; at > 0; at -= at & -at) sum += tree[at];
    return sum;
  }

  public static void main(String[] args) throws IOException {
    int n = read(), q = read();
    int[] a = new int[n + 1];
    for (int i = 1; i <= n; i++) a[i] = read();
    int[] first = new int[n + 1], next = new int[q + 1], left = new int[q + 1], answer = new int[q + 1];
    for (int j = 1; j <= q; j++) {
      left[j] = read();
      int right = read();
      next[j] = first[right];
      first[right] = j;
    }
    tree = new int[n + 1];
    Map<Integer, Integer> last = new HashMap<>();
    for (int i = 1; i <= n; i++) {
      Integer before = last.put(a[i], i);
      if (before != null) add(before, -1);
      add(i, 1);
      for (int j = first[i]; j != 0; j = next[j]) answer[j] = upTo(i) - upTo(left[j] - 1);
    }
    StringBuilder out = new StringBuilder();
    for (int j = 1; j <= q; j++) out.append(answer[j]).append('\n');
    System.out.print(out);
  }
}
