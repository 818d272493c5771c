import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Main {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    long n = Long.parseLong(new StringTokenizer(in.readLine()).nextToken()), r = 0, c = 0, sum = 1;
    for (char move : in.readLine().toCharArray()) {
      r += move == 'D' ? 1 : move == 'U' ? -1 : 0;
      c += move == 'R' ? 1 : move == 'L' ? -1 : 0;
      long d = r + c, left = 2 * n - 1 - d;
      if (d < n) sum += d * (d + 1) / 2 + 1 + (d % 2 == 1 ? r : c);
      else sum += n * n - left * (left + 1) / 2 + n - (d % 2 == 1 ? c : r);
    }
    System.out.println(sum);
  }
}
