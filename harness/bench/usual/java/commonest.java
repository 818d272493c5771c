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
    StringBuilder out = new StringBuilder();
    int run = 0, longest = 0, answer = 0;
    for (int tests = read(); tests > 0; tests--) {
      Integer[] a = new Integer[read()];
      for (int i = 0; i < a.length; i++) a[i] = read();
      Arrays.sort(a);
      longest = 0;
      for (int i = 0; i < a.length; i++) {
        if (i > 0 && a[i].equals(a[i - 1])) run++;
        else run = 1;
        if (run > longest) {
          longest = run;
          answer = a[i];
        }
      }
      out.append(answer).append('\n');
    }
    System.out.print(out);
  }
}
