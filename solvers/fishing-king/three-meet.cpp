// Wrong: a cell remembers the first shark to arrive, even after a larger one has eaten it.
#include <cstdio>
#include <vector>
using namespace std;

struct Shark { int r, c, s, d, z; bool alive; };

int main() {
    int R, C, M, sum = 0;
    scanf("%d %d %d", &R, &C, &M);
    vector<Shark> sharks(M);
    for (Shark &k : sharks) {
        scanf("%d %d %d %d %d", &k.r, &k.c, &k.s, &k.d, &k.z);
        k.alive = true;
    }
    for (int angler = 1; angler <= C; angler++) {
        Shark *top = nullptr;
        for (Shark &k : sharks)
            if (k.alive && k.c == angler && (!top || k.r < top->r)) top = &k;
        if (top) sum += top->z, top->alive = false;

        vector<Shark *> cell((R + 1) * (C + 1));
        for (Shark &k : sharks) {
            if (!k.alive) continue;
            int &at = k.d <= 2 ? k.r : k.c, length = k.d <= 2 ? R : C;
            at += (k.d == 2 || k.d == 3 ? 1 : -1) * (k.s % (2 * length - 2));
            while (at < 1 || at > length) {
                at = at < 1 ? 2 - at : 2 * length - at;
                k.d += k.d % 2 ? 1 : -1;
            }
            Shark *&owner = cell[k.r * (C + 1) + k.c];
            if (!owner) owner = &k;
            else if (owner->z < k.z) owner->alive = false;
            else k.alive = false;
        }
    }
    printf("%d\n", sum);
}
