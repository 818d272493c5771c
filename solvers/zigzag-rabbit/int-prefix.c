// Wrong: the first number of each diagonal is kept in 32 bits.
#include <stdio.h>

int first[200001];
char moves[300001];

int main(void) {
    int n, k, r = 0, c = 0;
    scanf("%d %d %s", &n, &k, moves);
    first[0] = 1;
    for (int d = 0; d < 2 * n - 2; d++) first[d + 1] = first[d] + (d < n ? d + 1 : 2 * n - 1 - d);
    long long sum = 1;
    for (int i = 0; i < k; i++) {
        r += (moves[i] == 'D') - (moves[i] == 'U');
        c += (moves[i] == 'R') - (moves[i] == 'L');
        int d = r + c, skipped = d < n ? 0 : d - n + 1;
        sum += (long long)first[d] + (d % 2 ? r : c) - skipped;
    }
    printf("%lld\n", sum);
    return 0;
}
