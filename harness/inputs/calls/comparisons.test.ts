import { expect, it } from 'vitest';
import { withMarkedComparisons } from './comparisons.js';

const marked = (source) => withMarkedComparisons(source).replace(/ banrye::side\("\d+ (\S+) \d", /g, '$1(');

it('marks each comparison that must hold, and keeps its message', () => {
  expect(marked('ensuref(1 <= n && f(a, b) < 1\'000 && ok, "n < %d", n);')).toBe(
    'ensuref(<=(1 )<=<=( n )&&<( f(a, b) )<<( 1\'000 )&& ok, "n < %d", n);',
  );
  expect(marked('assert(static_cast<int>(p->size()) == 1 << n);')).toBe(
    'assert(==(static_cast<int>(p->size()) )====( 1 << n));',
  );
});

it.each([
  'ensure(a < b || c);',
  'ensure(a ? b < c : d);',
  'ensure(!(a < b));',
  'ensure(a & b == 0);',
  'ensure(p != NULL);',
  '// ensure(a < b);',
  'static_assert(A < B);',
  '#define CHECK(x) ensure(x > 0)',
])('leaves %s as it is', (source) => expect(withMarkedComparisons(source)).toBe(source));
