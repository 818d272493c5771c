import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.Arrays;

public class Main {
  static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

  static int read() throws IOException {
    in.nextToken();
    return (int) in.nval;
  }

  public static void main(String[] args) throws IOException {
    int n = read();
    int[][] all = new int[n][];
    for (int i = 0; i < n; i++) all[i] = new int[] {read(), read(), read()};
    Arrays.sort(all, (x, y) -> Integer.compare(x[1], y[1]));
    long[] best = new long[n + 1];
    for (int i = 0; i < n; i++) {
      int low = 0, high = i;
      while (low < high) {
        int middle = (low + high) / 2;
        if (all[middle][1] <= all[i][0]) low = middle + 1;
        else high = middle;
      }
      best[i + 1] = Math.max(best[i], best[low] + all[i][2]);
    }
    System.out.println(best[n]);
  }
}
