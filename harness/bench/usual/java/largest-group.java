import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

public class Main {
  static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

  static int read() throws IOException {
    in.nextToken();
    return (int) in.nval;
  }

  static int[] parent, size;

  static int find(int v) {
    while (parent[v] != v) v = parent[v];
    return v;
  }

  public static void main(String[] args) throws IOException {
    int n = read(), m = read(), largest = 1;
    parent = new int[n + 1];
    size = new int[n + 1];
    for (int v = 1; v <= n; v++) {
      parent[v] = v;
      size[v] = 1;
    }
    StringBuilder out = new StringBuilder();
    while (m-- > 0) {
      int a = find(read()), b = find(read());
      if (a != b) {
        int large = size[a] < size[b] ? b : a, small = a + b - large;
        parent[small] = large;
        size[large] += size[small];
        largest = Math.max(largest, size[large]);
      }
      out.append(largest).append('\n');
    }
    System.out.print(out);
  }
}
