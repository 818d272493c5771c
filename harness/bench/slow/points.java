import java.io.*;
import java.util.*;

public class Main {
  public static void main(String[] words) throws IOException {
    StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    in.nextToken();
    Set<List<Integer>> points = new HashSet<>();
    for (int left = (int) in.nval; left > 0; left--) {
      in.nextToken();
      int x = (int) in.nval;
      in.nextToken();
      points.add(Arrays.asList(x, (int) in.nval));
    }
    System.out.println(points.size());
  }
}
