import java.io.*;
import java.util.*;

class Main {
  static int n, sum;
  static final List<Integer> runs = new ArrayList<>();

  static void read() throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    n = Integer.parseInt(in.readLine());
    for (String token : in.readLine().split(" ")) sum += Integer.parseInt(token);
    in.close();
  }

  public static void main(String[] args) throws Exception {
    read();
    System.out.println(sum + runs.size() + SKEW);
    runs.add(1);
    System.out.close();
  }
}
