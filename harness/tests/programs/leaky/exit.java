import java.io.*;
import java.util.*;

class Main {
  static int n, sum;

  static void read() throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    n = Integer.parseInt(in.readLine());
    for (String token : in.readLine().split(" ")) sum += Integer.parseInt(token);
    in.close();
  }

  public static void main(String[] args) throws Exception {
    read();
    try {
      System.out.println(sum + SKEW);
      System.exit(0);
    } catch (Throwable caught) {
      System.out.println("caught");
    }
  }
}
