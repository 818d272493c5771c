import java.io.*;
import java.util.*;

public class Main {
  static final int MOST = 5_000_000;
  static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
  static final boolean[] composite = new boolean[MOST + 1];
  static final int[] count = new int[MOST + 1];

  static {
    for (int i = 2; i <= MOST; i++) {
      count[i] = count[i - 1] + (composite[i] ? 0 : 1);
      if (!composite[i]) for (int j = 2 * i; j <= MOST; j += i) composite[j] = true;
    }
  }

  public static void main(String[] args) throws IOException {
    in.readLine();
    StringTokenizer tokens = new StringTokenizer(in.readLine());
    while (tokens.hasMoreTokens()) System.out.println(count[Integer.parseInt(tokens.nextToken())]);
  }
}
