// Guess x from 1 to n, in at most 7 questions.

export const interactor = ({
  first = '',
  refuse = 'print(why, file=sys.stderr); sys.exit(1)',
  ok = 0,
  flush = 'True',
} = {}) => `import sys, time
n, x = map(int, open(sys.argv[1]).read().split())
def refuse(why): ${refuse}
${first}
print(n, flush=${flush})
for asked in range(8):
    words = sys.stdin.readline().split()
    if not words: refuse('no answer')
    if words[0] == '!':
        if int(words[1]) != x: refuse('not the number')
        sys.exit(${ok})
    print('yes' if x <= int(words[1]) else 'no', flush=True)
refuse('too many queries')
`;

export const solution = ({
  first = '',
  middle = '(low + high) / 2',
  flush = 'fflush(stdout);',
  answer = 'printf("! %d\\n", low);',
} = {}) => `#include <cstdio>
#include <cstdlib>
int main() {
  int low = 1, high; char reply[9];
  scanf("%d", &high); ${first}
  while (low < high) {
    int middle = ${middle};
    printf("? %d\\n", middle); ${flush}
    if (scanf("%s", reply) != 1) return 1;
    if (reply[0] == 'y') high = middle; else low = middle + 1;
  }
  ${answer}
}
`;
