import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Arrays;

public class Main {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    String[] sizes = in.readLine().split(" ");
    int rows = Integer.parseInt(sizes[0]), columns = Integer.parseInt(sizes[1]);
    String[] grid = new String[rows];
    for (int r = 0; r < rows; r++) grid[r] = in.readLine();
    int[] steps = new int[rows * columns], down = {1, -1, 0, 0}, across = {0, 0, 1, -1};
    Arrays.fill(steps, -1);
    ArrayDeque<Integer> queue = new ArrayDeque<>();
    if (grid[0].charAt(0) == '.') {
      steps[0] = 0;
      queue.add(0);
    }
    while (!queue.isEmpty()) {
      int cell = queue.poll();
      for (int way = 0; way < 4; way++) {
        int r = cell / columns + down[way], c = cell % columns + across[way];
        if (r < 0 || c < 0 || r >= rows || c >= columns) continue;
        int next = r * columns + c;
        if (grid[r].charAt(c) == '#' || steps[next] >= 0) continue;
        steps[next] = steps[cell] + 1;
        queue.add(next);
      }
    }
    System.out.println(steps[rows * columns - 1]);
  }
}
