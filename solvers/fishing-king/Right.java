import java.io.*;

// Right: each turn fills a new grid, and whole round trips are skipped.
class Main {
    static int next(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
        int rows = next(in), columns = next(in), count = next(in);
        int[][][] sea = new int[rows][columns][];
        for (int i = 0; i < count; i++) {
            int r = next(in) - 1, c = next(in) - 1;
            sea[r][c] = new int[] {next(in), next(in), next(in)};
        }
        int sum = 0;
        for (int angler = 0; angler < columns; angler++) {
            for (int r = 0; r < rows; r++) {
                if (sea[r][angler] == null) continue;
                sum += sea[r][angler][2];
                sea[r][angler] = null;
                break;
            }
            int[][][] moved = new int[rows][columns][];
            for (int r = 0; r < rows; r++) {
                for (int c = 0; c < columns; c++) {
                    int[] shark = sea[r][c];
                    if (shark == null) continue;
                    boolean vertical = shark[1] <= 2, forward = shark[1] == 2 || shark[1] == 3;
                    int last = (vertical ? rows : columns) - 1, at = vertical ? r : c;
                    at = ((forward ? at : 2 * last - at) + shark[0]) % (2 * last);
                    forward = at < last;
                    if (!forward) at = 2 * last - at;
                    shark[1] = vertical ? (forward ? 2 : 1) : (forward ? 3 : 4);
                    int[][] line = moved[vertical ? at : r];
                    int cell = vertical ? c : at;
                    if (line[cell] == null || line[cell][2] < shark[2]) line[cell] = shark;
                }
            }
            sea = moved;
        }
        System.out.println(sum);
    }
}
