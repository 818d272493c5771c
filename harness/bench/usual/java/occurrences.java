import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    char[] text = in.readLine().toCharArray(), pattern = in.readLine().toCharArray();
    int m = pattern.length, count = 0, k = 0;
    int[] border = new int[m];
    for (int i = 1; i < m; i++) {
      while (k > 0 && pattern[i] != pattern[k]) k = border[k - 1];
      if (pattern[i] == pattern[k]) k++;
      border[i] = k;
    }
    k = 0;
    for (char letter : text) {
      while (k > 0 && letter != pattern[k]) k = border[k - 1];
      if (letter == pattern[k]) k++;
      if (k == m) {
        count++;
        k = border[m - 1];
      }
    }
    System.out.println(count);
  }
}
