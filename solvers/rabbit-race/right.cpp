// Right: a priority queue, and one total that every rabbit shares.
#include <algorithm>
#include <cstdio>
#include <map>
#include <queue>
#include <tuple>
#include <vector>
using namespace std;

int N, M, P, pid[2000], row[2000], col[2000];
long long dist[2000], own[2000];

int bounce(long long to, int length) {
    int period = 2 * (length - 1);
    int at = ((to - 1) % period + period) % period;
    return 1 + min(at, period - at);
}

int main() {
    int Q, code;
    scanf("%d %d %d %d %d", &Q, &code, &N, &M, &P);
    map<int, int> indexOf;
    using Key = tuple<int, int, int, int, int>;
    priority_queue<Key, vector<Key>, greater<Key>> queue;
    for (int i = 0; i < P; i++) {
        scanf("%d %lld", &pid[i], &dist[i]);
        indexOf[pid[i]] = i;
        row[i] = col[i] = 1;
        queue.push({0, 2, 1, pid[i], i});
    }
    long long total = 0;
    for (int q = 2; q < Q; q++) {
        int a, b;
        scanf("%d %d %d", &code, &a, &b);
        if (code == 300) {
            dist[indexOf[a]] *= b;
            continue;
        }
        vector<int> picked;
        for (int turn = 0; turn < a; turn++) {
            int jumps = get<0>(queue.top()), i = get<4>(queue.top());
            queue.pop();
            pair<int, int> best{0, 0};
            for (int sign : {-1, 1}) {
                int r = bounce(row[i] + sign * dist[i], N), c = bounce(col[i] + sign * dist[i], M);
                best = max({best, {r + col[i], r}, {row[i] + c, row[i]}});
            }
            row[i] = best.second;
            col[i] = best.first - best.second;
            total += best.first;
            own[i] -= best.first;
            queue.push({jumps + 1, best.first, row[i], pid[i], i});
            picked.push_back(i);
        }
        auto rank = [](int i) { return make_tuple(row[i] + col[i], row[i], pid[i]); };
        int winner = picked[0];
        for (int i : picked)
            if (rank(i) > rank(winner)) winner = i;
        own[winner] += b;
    }
    printf("%lld\n", total + *max_element(own, own + P));
}
