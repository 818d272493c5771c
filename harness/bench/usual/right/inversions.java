import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

public class Main {
  static int[] a;
  static int[] merged;

  static long sort(int from, int to) {
    if (to - from < 2) return 0;
    int middle = (from + to) / 2;
    long pairs = sort(from, middle) + sort(middle, to);
    int i = from, j = middle, k = from;
    while (i < middle && j < to) {
      if (a[i] <= a[j]) {
        merged[k++] = a[i++];
      } else {
        pairs += middle - i;
        merged[k++] = a[j++];
      }
    }
    while (i < middle) merged[k++] = a[i++];
    while (j < to) merged[k++] = a[j++];
    System.arraycopy(merged, from, a, from, to - from);
    return pairs;
  }

  public static void main(String[] args) throws IOException {
    StreamTokenizer in = new StreamTokenizer(new InputStreamReader(new BufferedInputStream(System.in)));
    in.nextToken();
    int n = (int) in.nval;
    a = new int[n];
    merged = new int[n];
    for (int i = 0; i < n; i++) {
      in.nextToken();
      a[i] = (int) in.nval;
    }
    System.out.println(sort(0, n));
  }
}
