// What all the words of one field have in common.

import { chanceOf, type Fact, luckOf, quoted } from './fact.js';
import { type SeenField, sightingsOf } from './seen.js';

function alphabetFact(field: SeenField, words: readonly string[], alphabet: string): Fact[] {
  const { name } = field;
  const seen = new Set(words.join(''));
  const letters = [...alphabet].filter((letter) => seen.has(letter)).join('');
  if (letters === alphabet || letters === '') return [];
  const claim: Fact['claim'] = (fields) => {
    const held = sightingsOf(fields.find((each) => each.name === name) ?? field).flatMap(({ token }) => [...token]);
    return `${name} may hold the letter ${held.find((letter) => !seen.has(letter))}`;
  };
  const chance = chanceOf(0.04, luckOf(0.7, words.join('').length / seen.size - 1));
  return [{ rule: `${name}:${quoted(letters)}`, claim, chance, isRange: true }];
}

/** The length of a word, against that of the one before. */
function lengthFacts({ name, earlier, block, shape }: SeenField, sightings: ReturnType<typeof sightingsOf>): Fact[] {
  const before = earlier.findLast(
    (each) => each.block === block && each.shape === shape && each.item.domain.kind === 'letters',
  );
  if (!before) return [];
  const gaps = sightings.map(({ token, around }) => Math.sign(token.length - (around[before.name]?.[0].length ?? 0)));
  const options = [
    ['==', 'differ in length from', 0.2, 0.3, gaps.every((gap) => gap === 0)],
    ['<=', 'be longer than', 0.12, 0.7, !gaps.includes(1)],
    ['>=', 'be shorter than', 0.12, 0.7, !gaps.includes(-1)],
  ] as const;
  return options
    .filter(([, , , , holds]) => holds)
    .map(([sign, words, prior, luck]) => ({
      rule: `len(${name})${sign}len(${before.name})`,
      claim: `${name} may ${words} ${before.name}`,
      chance: chanceOf(prior, luckOf(luck, gaps.length)),
      topic: `${name} length ${before.name}`,
    }));
}

export function wordFacts(field: SeenField): Fact[] {
  const { name, shape, item } = field;
  const { domain, length } = item;
  if (domain.kind !== 'letters' || domain.alphabets.length > 1) return [];
  const sightings = sightingsOf(field);
  const words = sightings.map(({ token }) => token);
  const facts = alphabetFact(field, words, domain.alphabets[0]);
  if (shape === 'grid' || !length) return facts;
  const always = (pattern: RegExp): boolean => words.every((word) => pattern.test(word));
  const tries = new Set(words).size;
  const add = (holds: boolean, rule: string, claim: string, prior: number, luck: number): void => {
    if (holds)
      facts.push({
        rule,
        claim,
        implies: rule.startsWith('words(') ? `trimmed(${name})` : undefined,
        chance: chanceOf(prior, luckOf(luck, tries)),
      });
  };
  const isBinary = always(/^[01]*$/);
  add(
    always(/^[1-9]\d*$/),
    `${name}[1]!="0"`,
    `${name} may start with 0`,
    isBinary ? 0.15 : 0.6,
    isBinary ? 0.55 : 0.85,
  );
  add(
    words.some((word) => /[()[\]{}]/.test(word)),
    `balanced(${name})`,
    `the brackets of ${name} may not match`,
    0.4,
    0.3,
  );
  add(domain.alphabets[0].includes(' '), `trimmed(${name})`, `${name} may start or end with a space`, 0.6, 0.9);
  add(domain.alphabets[0].includes(' '), `words(${name})`, `${name} may hold two spaces in a row`, 0.5, 0.9);
  const isName = always(/^[A-Z][a-z]+$/) && 'min' in length;
  const longest = Math.max(...words.map((word) => word.length));
  add(isName, `${name}:/[A-Z][a-z]{1,${longest}}/`, `${name} may be spelled unlike a name`, 0.15, 0.6);
  const isUnstated = 'min' in length;
  add(
    isUnstated && words.every((word) => word.length % 2 === 0),
    `len(${name})%2==0`,
    `${name} may have an odd length`,
    0.03,
    0.5,
  );
  add(
    always(/^(?!.*(.).*\1)..+$/u),
    `distinct(${name}[i])`,
    `${name} may hold a letter twice`,
    shape === 'lone' ? 0.04 : 0.015,
    0.4,
  );
  const letters = [...new Set(words.join(''))];
  for (const letter of letters.length <= 5 ? letters : []) {
    const counts = words.map((word) => word.split(letter).length - 1);
    const text = quoted(letter);
    add(
      counts.every((count) => count === 1),
      `once(${name},${text})`,
      `${name} may hold ${letter} other than once`,
      /[a-zA-Z\d]/.test(letter) ? 0.02 : 0.2,
      0.3,
    );
    add(
      counts.every((count) => count === 2),
      `count(${name},${text})==2`,
      `${name} may hold ${letter} other than twice`,
      0.015,
      0.3,
    );
    add(!counts.includes(0), `count(${name},${text})>=1`, `${name} may hold no ${letter}`, 0.02, 0.85);
  }
  return [...facts, ...(isUnstated ? lengthFacts(field, sightings) : [])];
}
