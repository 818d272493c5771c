// What LeetCode imports for Python. Importing all of it would slow down every case, so a file gets only what it uses.

/** On LeetCode a module's name hides a function of the same name, and the built-ins, such as `pow`, hide both. */
const MODULES =
  'array bisect collections copy datetime functools heapq io itertools json math operator random re statistics string sys time typing sortedcontainers';

const NAMES: Readonly<Record<string, string>> = {
  string:
    'ascii_letters ascii_lowercase ascii_uppercase capwords digits hexdigits octdigits printable punctuation whitespace',
  re: 'escape findall finditer fullmatch match search split subn',
  datetime: 'date timedelta timezone',
  collections: 'ChainMap Counter OrderedDict UserDict UserList defaultdict deque namedtuple',
  heapq: 'heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest',
  bisect: 'bisect bisect_left bisect_right insort insort_left insort_right',
  copy: 'copy deepcopy',
  math: `acos asin atan atan2 cbrt ceil comb copysign cos degrees dist e exp fabs factorial floor fmod fsum gcd hypot inf
    isclose isfinite isinf isnan isqrt lcm log log10 log1p log2 modf nan perm pi prod radians sin sqrt tan tau trunc`,
  random: 'choice choices getrandbits randint random randrange sample seed shuffle uniform',
  statistics: 'fmean mean median median_high median_low mode multimode',
  itertools: `accumulate batched chain combinations combinations_with_replacement compress count cycle dropwhile
    filterfalse groupby islice pairwise permutations product repeat starmap takewhile tee zip_longest`,
  functools: 'cache cached_property cmp_to_key lru_cache partial reduce total_ordering wraps',
  operator: `add and_ attrgetter concat contains countOf eq floordiv ge getitem gt iadd iand indexOf inv invert ior
    itemgetter ixor le lshift lt methodcaller mod mul ne neg not_ or_ rshift sub truediv truth xor`,
  io: 'StringIO',
  sys: 'getrecursionlimit maxsize setrecursionlimit',
  json: 'dumps loads',
  typing: `Any Callable DefaultDict Deque Dict FrozenSet Generator Generic Hashable Iterable Iterator List Literal Mapping
    NamedTuple NoReturn Optional Sequence Set Tuple Type TypeVar Union`,
  sortedcontainers: 'SortedDict SortedList SortedSet',
};

/** The import statements that supply what the code uses and does not define. */
export function suppliedImports(code: string): string[] {
  const all = (search: RegExp): Set<string> => new Set([...code.matchAll(search)].map(([, name]) => name));
  const used = all(/(?<![\w.])(\w+)/g);
  const called = all(/(?<![\w.])((?<=@)\w+|\w+(?=\())/g);
  const assigned = all(/(?<![\w.])(\w+)(?=(?: *, *\w+)* *(?:=(?!=)| in\b))/g);
  const defined = all(/^(?:def|class) +(\w+)/gm);
  // A variable may have the name of a function that this version of Python lacks.
  const isVariable = (name: string): boolean =>
    assigned.has(name) && !called.has(name) && !/^(inf|e|pi|digits)$|_/.test(name);
  const isWanted = (name: string): boolean => used.has(name) && !defined.has(name) && !isVariable(name);
  const holders = all(/(?<![\w.])(\w+)\./g);
  return [
    ...Object.entries(NAMES).flatMap(([module, names]) => {
      const wanted = names.split(/\s+/).filter(isWanted);
      return wanted.length > 0 ? [`from ${module} import ${wanted.join(', ')}`] : [];
    }),
    ...MODULES.split(' ').flatMap((module) => (holders.has(module) ? [`import ${module}`] : [])),
  ];
}
