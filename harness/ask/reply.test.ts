import { expect, it } from 'vitest';
import { programsIn } from './reply.js';

const CODE = 'n = int(input())\nif n:\n    print(n)\n';

it.each([
  ['a fence with prose round it', `Sure! Here it is:\n\n\`\`\`python\n${CODE}\`\`\`\nIt prints n.`],
  ['CRLF and a byte order mark', `\uFEFF\`\`\`py\n${CODE}\`\`\`\n`.replaceAll('\n', '\r\n')],
  ['tildes and no tag', `~~~\n${CODE}~~~`],
  ['a fence in a list', `1. The code:\n${`\`\`\`python\n${CODE}\`\`\``.replace(/^/gm, '   ')}`],
  ['a fence after a sentence', `Here it is: \`\`\`python\n${CODE}\`\`\``],
  ['a fence that is left open', `\`\`\`Python3\n${CODE}`],
  ['other blocks', `\`\`\`\n3\n1 2 3\n\`\`\`\n\`\`\`python\n${CODE}\`\`\`\n\`\`\`sh\nx = 1\n\`\`\``],
  ['thoughts', `<think>\n\`\`\`python\nprint(0)\n\`\`\`\n</think>\n\`\`\`python\n${CODE}\`\`\``],
  ['colours', `\u001b[32m\`\`\`python\u001b[0m\n${CODE}\`\`\``],
  ['no fence', `Here is the program:\n\n${CODE}\nThis reads n and prints it.`],
])('takes the program from a reply with %s', (_, reply) => {
  expect(programsIn(reply)).toEqual([CODE]);
});

it('puts a correction before the first attempt', () => {
  const reply = `\`\`\`python\nprint(0)\n\`\`\`\nWait, that is wrong.\n\`\`\`python\n${CODE}\`\`\``;
  expect(programsIn(reply)).toEqual([CODE, 'print(0)\n']);
});

it.each(['I cannot help with that.', '```cpp\nint main() {}\n```', ''])('finds none in %j', (reply) => {
  expect(programsIn(reply)).toEqual([]);
});
