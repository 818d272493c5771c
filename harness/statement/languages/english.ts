import { phrase } from '../text/marks.js';
import type { DocumentPhrases } from './document.js';
import { type FunctionPhrases, referring } from './functions.js';
import type { Language } from './language.js';

const words = (source: string): RegExp => phrase(`(?<![a-z])(?:${source})(?![a-z])`);
const all = (...sources: string[]): RegExp[] => sources.map(words);

const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const ORDINAL =
  '(?:first|second|third|fourth|fifth|sixth|last|final|next|following|only|single|sole|subsequent|\\(?{E}\\)?-?(?:st|nd|rd|th))';
const FOLLOWING = '(?:next|following|subsequent|last|remaining|first|other)';
const TEST = '(?:test ?cases?|tests?|cases?|data ?sets?|sets? of input data|scenarios?)';
const OF_INPUT = `(?: (?:of|in|for) (?:the )?(?:description of )?(?:(?:each|every|an|the|one|standard) )?(?:input(?: data| file)?|${TEST}|query))*`;
const LETTERS =
  '(?: (?:latin|english|roman))?(?: (?:letters?|alphabets?|characters?))?(?: of (?:the )?(?:latin|english) alphabet)?';
const ITEM = '(?:{L}|(?<= )[-+*#.?@()](?=[ ,.]|$))';
const MORE = '(?:,? (?:and/or|and|or) |, )(?:the )?(?:characters? |letters? |symbols? )?';
const EDGE = '(?:edges?|roads?|railways?|bridges?|paths?|flights?|routes?|corridors?|tunnels?|links?|connections?)';
const NOT = "(?:(?:does|do|will|must|should|can|is|are) ?not|doesn't|don't|won't|not|never|no)";
const NOT_A_NOUN =
  /^(the|an?|of|in|on|and|or|to|for|is|are|each|every|all|both|this|these|those|that|it|its|they|them|their|given|input|any|such|one|single|value|number|integer|element|string|word|line|character|letter|length|also|here|where|which|th|guaranteed|only|size|absolute|sum|total|respectively|with|by|from|if|there|at)$/;

const DOCUMENT: DocumentPhrases = {
  word: /\b(?:the|of|is|are|and|an|in|to|line|lines|contains|integers?|input|output)\b/gi,
  headings: {
    story: /^(?:(?:problem|task)(?: statement| description)?|statement|description|legend)$/i,
    input:
      /^(?:(?:the )?inputs?(?: format| specifications?| description| data)?|input(?:,| and| &|\/) ?output(?: format)?)$/i,
    limits: /^(?:(?:input )?constraints?|limits|limitations?|restrictions|bounds)$/i,
    subtasks: /^(?:scoring|score|grading|sub-?tasks?|subscores?|partial (?:scores?|points|credit)|test set)$/i,
    output: /^(?:(?:the )?outputs?(?: format| specifications?| description| data)?|judging)$/i,
    notes:
      /^(?:notes?|notice|hints?|remarks?|follow[- ]up|(?:sample |example )?explanations?(?: (?:of|for) .{1,30})?)$/i,
    examples: /^(?:examples?|samples?(?: tests?(?:\(s\))?| cases?)?|(?:sample|example) input ?(?:and|\W) ?output)$/i,
    sampleInput: /^(?:(?:sample|example) input|input (?:sample|example))$/i,
    sampleOutput:
      /^(?:(?:sample|example|expected) output|output (?:sample|example)|output for (?:the )?sample input)$/i,
    interaction: /^interaction(?: protocol)?$/i,
    dropped: /^(?:source|tags|problem tags|related topics|editorial|tutorial|solutions?|my solution|approach|code)$/i,
    project: /^(?:install(?:ation|ing)?|usage|licen[cs]e|contributing|getting started|quick ?start|features)$/i,
  },
  copyButton: /(?:\s*Copy)+$/,
  banner:
    /^(?:(?:time|memory) limit\b.{0,70}|.{1,60} time limit: \d.{0,40}|score ?: ?\d+ points|(?:(?:input|output)(?: file)?:? ?)?(?:standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out))|[\d.]+ (?:seconds?|megabytes))$/i,
  pageNumber: /^Page \d+(?: of \d+)?$/i,
  inputStream: /^(?:standard input|stdin|input\.txt|\w+\.in)$/i,
  outputStream: /^(?:standard output|stdout|output\.txt|\w+\.out)$/i,
  footer: /^(?:Codeforces \(c\)|Copyright\b|©)/i,
  opensInput:
    /^(?:(?:in |on )?the (?:first|only|single|first and only) (?:input )?line\b|(?:the )?input (?:consists|contains|is given|begins|starts)\b|each test (?:contains|consists of) (?:multiple|several)\b)/i,
  describesInput:
    /\b(?:(?:first|second|only|single|one|next|each|following) (?:input )?lines?|integers?|test ?cases?|following format|standard input)\b/i,
  opensPicture:
    /\b(?:following (?:format|form)s?|(?:format|form)(?: is)? (?:below|as follows)|given as follows)[:.]?$/i,
  endsSentence: /[.!?:]["')]?$/,
  endsMidSentence: /\b(?:the|of|an|and|or|to|is|are|in|with|that|than|by|for|from|between|contains?|where|each)$/,
  startsMidSentence:
    /^(?:[a-z]{2,}(?![\w[(])(?! ?[=<>≤≥≠])|(?:[a-zB-Z]|[A-Za-z]_\w|\d+) (?!is|are|and|consists?|contains?|ha[sv]|does|must|will|can)[a-z]{3}|\d+ (?:and\b|\()|-th\b)/,
  prose: /\b[A-Za-z][a-z]+,? (?:\S+ )*?(?:the|of|is|are|and|be|to|in|for|that|has|as)\b|^(?:The|Here|Each|Then)\b/,
  timeLimit: /\btime limit/i,
  memoryLimit: /\bmemory limit/i,
  seconds: /s(?:ec(?:ond)?s?)?\b/,
  milliseconds: /(?:ms|msec|milliseconds?)\b/,
  megabytes: /(?:Mi?B|me[gb][ai]bytes?)\b/,
  tolerance:
    /\b(?:precision|accuracy|tolerance|(?<!["'`])errors?)\b|\b(?:absolute|relative|differs?|difference)\b.*\b(?:correct|accepted|jury|judge)|\b(?:correct|accepted)\b.*\b(?:absolute|relative|differs?|difference)\b|\banswers?\b.*\bwithin 10 ?\^?[{(]?-/i,
  anyCase:
    /\b(?:print|output|answer|letter|written)\b.*\b(?:in (?:any|either|arbitrary) (?:letter )?(?:case|register)(?!,)|case[- ]insensitive|any capitali[sz]ation)|\b(?:checker|judge|output|answer) is (?:case[- ]insensitive|not case[- ]sensitive)/i,
  anyAnswer:
    /\b(?:print|output|return|find)(?: out)? (?:any(?! (?:extra|other|leading|trailing|spaces?|more|additional|unnecessary)\b)|either (?:one|of them))\b|\bany\b.{0,50}\b(?:is|will be) accepted\b|\bany (?:one )?(?:of (?:them|these|those|which)|such \w+|(?:valid|correct) \w+|one)\b.{0,30}\b(?:accepted|printed|allowed|acceptable|fine|correct|do)\b|\bin (?:any|arbitrary) order\b|\border\b.{0,40}\b(?:does not|doesn't) matter|\b(?:multiple|several|many|more than one)\b.*\b(?:print|output) (?:just |only )?one\b(?! (?:with|that|which|having))|\b(?:multiple|several|many|more than one)\b.*\bany (?:of them|one|will)\b/i,
  notAnyAnswer:
    /\b(?:given|operations?|moves?)\b.*\bin (?:any|arbitrary) order|\b(?:do not|don't|must not|should not|never) (?:print|output)\b/i,
  tellsOfStream: /\b(?:lines?|standard input|stdin)\b/i,
  argumentsLabel: /Input ?(?::|(?=\n))/,
  resultLabel: /Output ?(?::|(?=\n))/,
  returning: /\b(?:return(?:s|ed)?|answers?|output|results?)\b/i,
  anyOrder:
    /(?<!\b(?:operations?|moves?|steps?|times|them|tasks|given)\b(?<!return them)[^.,]{0,12})\bin (?:any|arbitrary) order\b|\bany order\b.{0,20}\baccepted|\border\b.{0,50}\b(?:does not|doesn't) matter/i,
  anyResult:
    /\breturn (?:any|either)\b(?! (?:extra|other)\b)|\bany\b.{0,50}\b(?:is|are|will be|would be) (?:accepted|acceptable|considered correct)|\b(?:multiple|several|many|more than one)\b.*\b(?:answers?|solutions?|results?)\b.*\bany\b|\bcustom judge\b|\bjudge will (?:test|check)\b/i,
  otherResult:
    /\b(?:also|other|another)\b.{0,60}\baccepted\b|\b(?:is|are) also (?:an? )?(?:valid|correct|possible) (?:answer|output|solution)|\banother (?:valid|correct|possible) (?:answer|output)/i,
  checkerMark: /\bspecial judge\b/i,
  interactive: /\b(?:this (?:problem|task) is (?:an )?interactive|this is an interactive (?:problem|task))\b/i,
};

const NODES = '(?:(?:the|both|each|all) )?(?:(?:two|given|binary|linked|original) )*(?:tree|list)s?';
const LIST = '(?:(?:0-indexed|1-indexed|2D|integer|positive) )*(?:arrays?|lists?|strings?|matrix|grid|permutation)';
const ITEMS = '(?:values|integers|numbers|elements|strings|words)';
const BOTH = '{R}(?:,? and {R}|, {R})*';
const SIZE = '(?:‹\\w+›|\\b[a-z]\\b)';
const ORDER = '(?:an? )?((?:strictly )?(?:non-?)?(?:ascending|descending|increasing|decreasing)) order';

const FUNCTIONS: FunctionPhrases = {
  notAName: /^[aA] (?!(?:and|or|is|are|of|has|have|consists?|contains?|does|will|to|in|by|with|can|must)\b)[a-z\d]/,
  references: [
    [referring('(?:the )?number of (?:the )?nodes (?:in|of) (?:the (?:tree |list )?)?({R})'), '$1.length'],
    [referring(`(?:the )?number of (?:the )?nodes (?:in|of) ${NODES}`), '‹*›.length'],
    [
      referring(
        `(?:\\w*node|‹root›)\\.val(?:ue)?|each node's value|(?:the )?values? of (?:each|the) nodes?(?: (?:in|of) ${NODES})?|(?:the )?(?:node )?values (?:in|of) ${NODES}`,
      ),
      '‹*›[i]',
    ],
    [referring('(?:the )?length of (?:the (?:array |string )?)?({R})'), '$1.length'],
    [referring('^(‹[\\w*]+›\\.length) is (?:in the )?([a-z]|\\d+)\\.?$'), '$1 = $2'],
    [
      referring(
        '(?:‹root›|the (?:given )?(?:binary )?tree) is (?:guaranteed to be )?an? (?:valid )?(?:binary search tree|BST)',
      ),
      '‹*›[i] is strictly increasing',
    ],
    [referring('\\bthe (?:linked )?list is (?:guaranteed to be )?sorted'), '‹*›[i] is sorted'],
    [referring('^(?:all )?(?:the )?(?:values|elements) (?:of|in) (?={R} (?:are|is) )'), ''],
    [referring('(?<=[\'"])(,?)(or|and) '), '$1 $2 '],
    [referring('English letters \\((?:both )?(\\w+-?case and \\w+-?case)\\)'), '$1 English letters'],
    [referring('digits \\((?:0-9)\\)'), 'digits'],
    [referring("(?:the )?(?:space character|spaces? \\(?' '\\)?)"), 'spaces'],
    [referring('no (?:repeated|duplicate|multiple) ‹?(?:edges|roads|connections)›?'), 'no multiple edges'],
    [referring("0's and 1's"), '0 and 1'],
    [referring('\\bvalid tree\\b'), 'tree'],
    [referring('directed and acyclic'), 'a directed acyclic graph'],
  ],
  restated: [
    [referring('(?:binary search tree(?: \\(BST\\))?|\\bBST\\b)'), '‹*›[i] is strictly increasing'],
    [referring('sorted (?:singly )?linked lists?'), '‹*›[i] is sorted in ascending order'],
    [referring('given an? sorted array(?! ‹| of integers ‹)'), '‹?› is sorted in ascending order'],
    [referring(`(${BOTH}),? (?:(?:which|that) (?:is|are) |is )?sorted in ${ORDER}`), '$1 is sorted in $2 order'],
    [referring(`sorted ${LIST}(?: of integers)? (${BOTH})`), '$1 is sorted in ascending order'],
    [
      referring(
        `(?:distinct|unique) (?:positive )?${ITEMS},? (${BOTH})|(${BOTH}) (?:of|containing|consisting of) (?:n )?(?:distinct|unique) ${ITEMS}`,
      ),
      '$1$2 is distinct',
    ],
    [referring(`binary (?:string|array|matrix|grid) ({R})`), '$1 is either 0 or 1'],
  ],
  sizes: [
    referring(`(?<rows>${SIZE}) ?[x*] ?(?<width>${SIZE})(?= (?:\\S+ ){0,3}(?:grid|matrix|board|‹))`),
    referring(
      `(?<of>${BOTH}),? (?:(?:both|each) )?(?:of|with) (?:the same |equal )?(?:length|size) (?<rows>${SIZE}(?: [-+] \\d)?)(?! ?[x*])`,
    ),
    referring(`(?<of>{R}) (?:of|with|containing|consisting of) (?<rows>${SIZE}) (?:[-a-z]+ )?${ITEMS}`),
  ],
  sameLength: /\b(?:same|equal) (?:length|size)/i,
  square: /\bsquare (?:matrix|grid|board)/i,
  rectangle: /\b(?:grid|matrix|board|rectangular|maze|columns?)\b/i,
  counting: 'count',
  explains: words('^{V} (?:represents|denotes) the'),
  afterRecord: /^$/,
  giving: /\bgiven\b|\bthere (?:is|are|exists)\b|\byou have\b|\bwe have\b/i,
  asking:
    /\b(?:return|find|determine|compute|calculate|sort|convert|remove|rearrange|check (?:if|whether)|your (?:task|goal)|write an? (?:function|program))\b.*|^(?!.*\bgiven\b).*\b(?:called|defined|consider(?:ed)?|can be (?:proven|shown)|for example|(?:is|are) [-\w ]+ (?:if|when)|in one (?:operation|move|step))\b.*/i,
  promise: words(
    'sorted|(?:in|de)creasing|(?:a|de)scending|distinct|unique|permutation|valid|well-formed|balanced|exactly (?:one|once|twice|{N})|only one|except|(?:at most|at least) (?:one|once|twice)|(?<!binary )tree (?:with|of|consisting|rooted|structure)|rooted|parent|connected(?= graph| undirected|,| and)|acyclic|DAG|cycles?|(?:perfect|complete|full) binary|search tree|rotated|non-?overlapping|disjoint|no {N}|(?:no|without) (?:duplicates?|leading|repeated)|format(?:ted)?|expression|encoded|represent(?:s|ing)? (?:an|{N}) (?:[-a-z]+ )?(?:integers?|numbers?|time|date)|roman|palindrom(?:e|ic)|mountain|(?:even|odd) (?:length|number of|integer)|always|never|majority|separated by|reachable',
  ),
  guarantee: words(
    'guarantee[ds]?(?!.*(?:fits?|{N}-bit))|(?:may|can) (?:safely )?assume|^assume that|(?:tests?(?: ?cases)?|inputs?) (?:is|are|will be) (?:generated|given such|such)(?!.*(?:fits?|{N}-bit))|will always|always exists?|(?:any|every|each) [a-z]+ (?:can|is able to) (?:be )?reach(?:ed)?|(?:possible to|can) (?:reach|travel|get|go) (?:from |to |between )?(?:any|every)',
  ),
  aside:
    /^(?:follow[- ]?up|note: this (?:question|problem) is the same|could you|can you)|^(?:the )?(?:final )?answer .*\bfits?\b|\bextra space\b|\b(?:answer|output) (?:is in the range|(?:does not|doesn't|will not) exceed)/i,
  filler: words(
    `(?:it is|it's|is|are) guaranteed (?:that|to be)|the|an?|all|each|every|both|and|or|of|in|is|are|be|will|only|either|consists?|contains?|has|have|${ITEMS}|value|integer|element|string|array|characters?|letters?|english|digits?|range|between|inclusive|given|input|there|graph|represents?|coordinates|pairs?|sorted|where|for`,
  ),
};

export const ENGLISH: Language = {
  document: DOCUMENT,
  functions: FUNCTIONS,

  spellings: [
    [
      /(?<![\w,(|+*/≤<≥>=-] ?[,+*/≤<≥>=-] ?|[\w|_^{])[Aa] (?!(?:and|or|is|are|of|has|have|consists?|consisting|contains?|denot\w+|with|such|in|to|from|by|does|will|equals?|the|can|that|which|must|should|[a-z])\b)(?=[A-Za-z\d"`'])/g,
      'an ',
    ],
    [/(?<=, )a (?=[a-z]{3})(?!and )/g, 'an '],
    [/ ?\(ASCII[^()]*\)/g, ''],
    [/\bI (?=[a-z])/g, 'we '],
    [/\b(?:i\.e|e\.g)\./g, 'that is'],
    [/ -{2,} |\s-\s(?=the )/g, ' — '],
    [/\b(?:an )?pair of (?=integers|numbers|space)/g, '2 '],
    [
      new RegExp(`\\b(${NUMBERS.filter((word) => word !== 'one').join('|')})\\b(?!-)`, 'gi'),
      (word) => String(NUMBERS.indexOf(word.toLowerCase())),
    ],
    [
      /\b(\d+|one) (thousand|million|billion)\b/g,
      (_, n, unit) => `${n === 'one' ? 1 : n}${'000'.repeat(1 + ['thousand', 'million', 'billion'].indexOf(unit))}`,
    ],
  ],

  lines: {
    onePerLine: all(
      '(?:one|each)(?: [a-z]+){0,2} (?:per|on each|(?:on|in) an (?:separate|single|new)|on its own) line',
    ),
    eachLine: all(
      `(?:the )?{V}-?th (?:of (?:them|these(?: lines)?|those(?: lines)?|which)|line|query|row)(?! of the ${FOLLOWING})`,
      'each of (?:them|these(?: {E})?(?: lines)?|those lines|which|the lines)',
      '^(?:the |this )?line(?= contains| consists)',
      'each (?:such )?(?:line|query|row|description)|(?<=, )each(?= (?:line )?(?:contain|consist|with|of length|describ))',
    ),
    lines: all(
      `(?<!(?:of|contains|takes|by|in|with) (?={N} lines(?:[.:]|$)))(?:(?:each|the {V}-?th(?: line)?) of )?(?:the )?(?:${FOLLOWING} )?(?<count>{E}) (?:${FOLLOWING} |more )?(?:input )?(?:lines|rows(?= follow| contain))${OF_INPUT}`,
      'lines (?:from )?(?<from>{E}) (?:to|through) (?<to>{E})',
    ),
    linesOn: all('(?:each of )?the (?:next|following|remaining|subsequent) lines'),
    line: all(
      `(?:the )?${ORDINAL}(?: and (?:the )?(?:only|single|last))? (?:input )?line${OF_INPUT}`,
      `(?:an|one) (?:single )?line${OF_INPUT}|^(?:the )?input(?: data| file)?(?= (?:contains|consists of) (?:an |one |{N} )?(?:single |positive )?(?:integer|number|string|word))`,
    ),
    eachTest: all(
      `(?:each|every) ${TEST}|(?:multiple|several|one or more)(?: [a-z]+)? ${TEST}|(?<=line (?:of|in|for) )(?:each|every) [a-z]+`,
    ),
  },
  giving: phrase(
    '(?<![a-z])(?:contains?|containing|consists? of|consisting of|there (?:is|are|follows?)|followed by|follows?(?!,? +(?:contain|consist|with))|(?:begins?|starts?) with|(?:is|are) given|(?:described|characterized|given|represented) (?:by|with|as)|gives?|holds?|has|(?<=\\n *,? *)(?:is|will be|[a-z]+s(?= (?:{E}|an|one) )|with|of(?= length)|describes?|describing|,(?= +(?:{E}|an|one) )|(?= (?:{E}|an|one) (?:[-a-z]+ )?(?:integer|number)))|in the (?:following )?(?:format|form))(?![a-z])' +
      '(?<objects>(?:(?: *(?:{N}|one))?[-a-z ]* —(?= (?:{E} [-a-z ]+ )?{V}(?! is)))?.*?)(?=$|[—;\\n]|(?<=(?:{V}|  ) *),? (?:the|an|number of|amount of) (?![a-z ]*(?:integers?|strings?|numbers) {V})|,? and (?:means|consists?|has|is|looks|denotes)|,? (?:consisting|written|given with|where|which|that|denoting|representing|describing|meaning|indicating|showing|specifying|such|each(?! {V})|— |{V} (?:is|are|denotes))(?![a-z])|: (?!{V}))(?<description>(?:(?! and (?:consists|contains) ).)*)',
  ),
  padding: words(
    '(?:an? )?(?:single[- ])?(?:space[- ]separated|spaced)|,? ?separated (?:by|with)(?: an| single| one)* (?:white ?)?spaces?|respectively|{N} lines|(?:on|in) an (?:new|separate|single) line|{V}-?th|without (?:the )?quotes|inclusive',
  ),
  and: phrase(',? and |[,:] ?'),
  counts: [
    phrase('(?:array|sequence|permutation|list)(?: {V})? of (?:length|size) (?<count>{E})'),
    phrase('^ *(?:an |the )?length (?:of )?(?<count>{E})'),
    phrase(
      '^ *(?:(?:(?:an|the) )?(?:[-a-z]+ )*(?:array|sequence|list|string|word|permutation|set|row)(?: {V})? of |exactly |the )?(?<count>{E}) +(?!of )(?:[-a-z]+ +){0,4}(?:[a-z]+s)(?![a-z])(?<! is| as| has)',
    ),
  ],
  kinds: {
    decimal: words('real|floating[- ]point|decimal (?:numbers?|fractions?)'),
    text: words('sentences?|text'),
    word: words('strings?|words?|names?|titles?'),
    letter: words('characters?|letters?|symbols?|(?<=string.*)digits|^ *length'),
    integer: words('integers?|numbers?'),
  },
  spaced: words('space[- ]separated|separated (?:by|with)'),
  unspaced: words('(?:without|no) (?:any )?spaces|not separated'),
  testCount: words(`(?:number|amount|count) of (?:input )?${TEST}`),
  edges: words(`${EDGE}|graph|tree`),
  count: words('amount|count|quantity'),
  size: words('size|length|height|width|row|column|dimension'),
  grid: words('grid|map|matrix|table|field|board|maze|labyrinth|cell|picture'),
  numbered: words('ind(?:ex|ice|exe)|vert(?:ex|ice)|node|endpoint'),
  directed: words('directed|one-way|unidirectional'),

  claims: {
    mayRepeatEdges: all(
      `(?:may|can|might|could) (?:be|have|contain|exist)[a-z ,-]* (?:multiple|several|parallel|more than one) ${EDGE}[^.]*`,
    ),
    harmless: all(
      '(?:in|for) hacks.*|.*(?:%lld|cin, cout|(?:use|not fit|won.t fit).*{N}-bit).*',
      '^(?!.*(?:{C}|\\b(?:not|no|only|guaranteed?|assume|shown|contains?|any|each|every|most|least|be (?!equal|the same|repeated|empty|negative|located|omitted|[a-z]+ by multiple))\\b)).*\\b(?:may|can|could|might) .*',
      '(?:numbered|indexed|enumerated)[a-z ]* from {N} to {E}',
      '{N} (?:denotes|is|means) (?:the|its) length(?: of(?: the)?(?: string)? {V})?',
      '(?<=(?:is an|are|are all|is) )integers?(?=\\.?$)',
      'not necessarily [a-z]+(?: or [a-z]+)?',
      '(?:may|can|might|could)(?: also)? (?:coincide|repeat|overlap|intersect|be (?:equal|the same|repeated|empty|negative))[^.;]*',
      "(?:without|(?:does not|doesn't|do not) (?:contain|have)|with no|has no|contains no)(?: any)? (?:spaces|(?:the )?quotes|extra [a-z]+)",
      'separated (?:by|with)(?: an| single| one| exactly)* (?:white ?)?spaces?|space[- ]separated',
      `one or more(?: [a-z]+)? ${TEST}|(?:first and )?(?:the )?only (?:input )?line`,
    ),
    sentinel: all(
      '(?:input|list) (?:ends|terminates|is terminated|is ended) (?:with|by)[a-z ]* (?:(?<times>{N}) )?(?<values>{L}|zeros|zeroes)(?: {N})*',
      '(?:last|final) (?:test case|line)(?: of (?:the )?input)? (?:is followed by|contains|will be)(?: an| line| containing| single| only| with)* (?:(?<times>{N}) )?(?<values>{Q}|{N}(?= *[.,]|$)|zeros|zeroes)',
    ),
    untilEnd: all('(?:until|by|with) (?:the )?(?:end of (?:the )?(?:file|input)|EOF)'),
    noLoops: all(
      `(?:no|${NOT} (?:contain|have)(?: any)?|without) (?:self[- ]?)?loops(?! (?:and|or|nor))`,
      `no ${EDGE} (?:connects|leads from|goes from)[a-z ]* (?:to|with) itself`,
    ),
    noRepeatedEdges: all(
      `(?:no|${NOT} (?:contain|have)(?: any)?|without) (?:multiple|parallel|duplicate|multi-) ?edges(?! (?:and|or|nor))`,
      'each (?:pair|edge|road)[a-z ]* (?:at most|no more than) once',
      `(?:(?:between )?(?:any|each|every) (?:pair of|{N}) [a-z]+,? [a-z ]*)?(?:at most|no more than|not more than) one [a-z ]*?${EDGE}(?: (?:between|connecting)[^.,;]*)?`,
    ),
    simple: all(
      `(?:no|neither|${NOT} (?:contain|have)(?: any)?|without) (?:self[- ]?)?(?:loops|(?:multiple|parallel|duplicate|multi-) ?edges) (?:and|or|nor) (?:no )?(?:self[- ]?)?(?:loops|(?:multiple|parallel|duplicate|multi-|double) ?edges)`,
      'simple(?=[a-z ,]* graph| and connected)|(?<=is |connected and )simple',
    ),
    tree: all('(?<!spanning |sub)tree'),
    connected: all(
      '(?<=graph[a-z ]* is |and |is an )connected(?! (?:by|to|with))|connected(?=(?: [a-z]+){0,2} graph)',
      '(?:possible to|one can|you can) (?:get|reach|travel|go|move)(?: from)? (?:any|each|every) [a-z]+ (?:to|from) (?:any|each|every) (?:other|another)[^.,;]*',
    ),
    acyclic: all('directed acyclic graph|DAG'),
    permutation: all(
      'permutations?(?: of (?:the )?(?:set |integers |numbers )?(?:{V}|(?:from )?{N} (?:to|through) {E}))?',
    ),
    places: all(
      '(?:(?:at most|no more than|not more than|exactly|up to) )?(?<equal>{N}) (?:(?:decimal )?digits after the decimal(?: point)?|decimal places)',
    ),
    either: [phrase('(?<values>{C}(?:,? or {C})+)')],
    letterRange: all(
      '(?:letters|digits|characters) (?:from|between) (?<min>{L}) (?:to|through|and) (?<max>{L})',
      '(?<min>{Q}), (?:{Q}, )*\\.{2,},? (?<max>{Q})',
    ),
    orZero: [],
    bounds: [
      ...all(
        'between (?<min>{N}) and (?<max>{E})',
        '(?:from|range(?: of| from)?) (?<min>{E}) (?:to|through|up to) (?<max>{E})',
        `${NOT} (?:be )?(?:exceed(?:s|ing)?|(?:more|greater|larger|longer|bigger|higher) than) (?<max>{E})`,
        `${NOT} (?:be )?(?:less|smaller|shorter|fewer) tha[nt] (?<min>{E})`,
        '(?:at most|up to|(?:less|smaller) than or equal to) (?<max>{E})',
        '(?:at least|(?:greater|larger) than or equal to) (?<min>{E})',
        '(?:less|smaller|shorter|fewer) than (?<below>{E})',
        '(?:greater|larger|more|longer) than (?<above>{E})',
        '(?<=length(?: of(?: the)?(?: [a-z]+)?(?: {V})?)? )(?:is |of |equals |is equal to )?(?:exactly )?(?<equal>{E})(?! (?:is|does|and {V}|are))',
        '(?<=(?:consists?|consisting|contains?|containing|has|string|word)(?: {V})?(?: of)? )(?:exactly )?(?<equal>{E})(?=(?: [a-z]+){0,3} (?:characters|letters|digits|symbols))',
        '(?<=sum of.* is )(?:equal to |exactly )?(?<equal>{E})(?=[.,]|$)',
        '(?<=is )(?<equal>{E})(?= characters long)',
        'not equal to (?<unequal>{E})',
      ),
    ],
    nonNegative: all('non-? ?negative'),
    nonZero: all('non-? ?{N}'),
    positive: all('positive|natural'),
    isWord: all('(?<=(?:is|are|given)(?: an)? )strings?'),
    nonEmpty: all('non-? ?empty|not empty'),
    binary: all('binary(?= string| matrix| array)|(?:zeroe?s|{N}s) (?:and|or) (?:ones|{N}s)'),
    bothCases: all(
      `(?:lower[- ]?(?:case)?|small|upper[- ]?(?:case)?|capital|large) (?:and/or|and|or) (?:lower[- ]?case|small|upper[- ]?case|capital|large)${LETTERS}`,
    ),
    lowercase: all(`lower[- ]?case${LETTERS}|small(?= (?:latin|english|letters))${LETTERS}`),
    uppercase: all(`upper[- ]?case${LETTERS}|(?:capital|large|big)(?= (?:latin|english|letters))${LETTERS}`),
    alphabetic: all('(?:latin|english) letters'),
    digits: all('(?<=(?:of|and|or|only|{E}|decimal|,) )(?:digits|numerals)|(?<=(?:is|or) an )digit'),
    spaces: all('(?<=(?:and|or|,) )spaces'),
    oneOf: [
      phrase(
        `(?<=(?:consists?|consisting|composed|contains?|containing|is|are|be|equals?|equal|letters?|characters?|symbols?|digits)(?: (?:only|of|either|to|one|the|following|characters?|letters?|symbols?|digits|types?|kinds?|{N}))*:? )(?<values>${ITEM}(?:${MORE}${ITEM})+)(?! (?:are|is|integers)\\b)`,
      ),
      phrase('(?<subject>{V}) (?:in|∈) (?<values>{V}|{N})(?=[).,;]|$)'),
      phrase(`(?<=numbers: )(?<values>${ITEM}(?:${MORE}${ITEM})+)`),
      phrase('(?<=(?:of|letters|digits|characters?|symbols?|,|and|or) )(?<values>{Q})(?=,| and | or |\\.?$)'),
    ],
    sameLength: all('(?:equal|the same) lengths?'),
    noLeadingZero: all(
      `(?:no|without|${NOT} (?:contain|have)(?: any)?) leading (?:zeroe?s|{N})`,
      `${NOT} (?:begin|start) with (?:an )?{N}`,
    ),
    distinct: all(
      'no {N} (?<subject>[a-z]+|{V}) (?:are (?:the same|equal|at the same [a-z]+|located at the same [a-z]+)|coincide|(?:have|share) the same [a-z]+)',
      '(?:pairwise |mutually )?(?:distinct|different|unique)(?! (?:from (?!each)|ways|colors|types))(?: from each other)?',
    ),
    rising: all('strictly (?:increasing|ascending)(?: order)?', '(?<=in (?:the )?)increasing order'),
    falling: all('strictly (?:decreasing|descending)(?: order)?'),
    ascending: all(
      '(?:sorted in )?(?:non-? ?decreasing|non-? ?descending|(?<!non-? ?)ascending|(?<!non-? ?)increasing)(?: order)?',
    ),
    descending: all('(?:sorted in )?(?:non-? ?increasing|non-? ?ascending|descending|decreasing)(?: order)?'),
    odd: all('odd'),
    even: all('even(?! (?:if|though|when))'),
    prime: all('prime'),
    multiple: all('(?:multiples? of|divisible by) (?<equal>{E})'),
  },
  legends: [
    phrase('(?<values>{Q})'),
    ...all(
      '(?:equals?(?: to)?|is|be|or|where|and|of) (?<values>{N})(?= ?[(,.—]| and| if| otherwise| or| means| denotes|$)',
      '(?<values>{N}) (?:means|denotes|stands|represents|for|if|corresponds)',
    ),
  ],
  subject: phrase(
    "(?<=^|^\\(|[;—(] ?|(?:that|where|and|but|each {V},|all {V},|[a-z],|{C}\\)?,) )(?!(?:it is (?:also )?guaranteed|and|where|that|you (?:may|can)) )(?<subject>(?:(?! that | where |[a-z], |[;—]|\\((?!{C}\\))).)+?) (?:is|are|has|have|consists?|contains?|does|do|doesn't|don't|won't|will|must|should|equals?|lies?|only|can|forms?)(?![a-z])",
  ),
  aspects: {
    other: words(
      'answer|result|difference|product|area|distance between|output|after|number of (?:distinct|different)|ratio',
    ),
    sum: words('sum|total'),
    absolute: words('absolute'),
    digits: words('digits'),
    length: words('lengths?|long|characters|letters|symbols'),
    letters: words('characters?|letters?|digits?|symbols?'),
  },
  each: words('each|every|all|both'),
  everything: words('(?:all|each|every)(?: of)?(?: the)?(?: given| input)? (?:values?|numbers?|integers?)(?! of| {V})'),
  describing: phrase('(?<name>{V}) (?:is|denotes|means) the(?: [a-z]+){1,5}'),
  nounsOf: (text) =>
    (
      text
        .toLowerCase()
        .replaceAll('number of', 'count')
        .match(/[a-z]{2,}/g) ?? []
    )
      .map((word) => word.replace(/(?<=[a-z]{2}[^siu])s$/, ''))
      .filter((word) => !NOT_A_NOUN.test(word)),

  condition: words(
    'if|when|whenever|unless|otherwise|such that|exists?|at least one|exactly one|some|except|neither|in case|for which|there (?:is|are) no|will be awarded',
  ),
  stress: words('guarantee[ds]?|assume[ds]?|always|must|satisf[a-z]+|sorted|order(?:ed)?(?! (?:they|in which))'),
  limiting: words(
    "such that|exactly {E}(?! [a-z ]*(?:integers|numbers|lines))|never|no|not|none|neither|cannot|can't|doesn't|don't|at (?:least|most)|exactly (?:one|once)|exists?|unique(?:ly)?|distinct|different|valid|correct|consistent|polygon|convex|forest|cycles?|connected(?! by)|permutation|regular|balanced|dates?|(?<!the |following |{Q} )format|once|divides|divisible|coprime|exceeds?|same|random|parents?|brackets?|expression",
  ),
  guarantee: words(
    'guarantee[ds]?|(?:may|can) assume|it is known that (?:all|no|there)|(?:input|tests?) (?:is|are) (?:given (?:so|such|in such)|such|generated)|answer (?:always )?(?:exists|fits|does not exceed|will not exceed)|pairwise|(?:distinct|different) (?:integers|numbers) {V}|(?:are|is) (?:all )?(?:distinct|unique)|no {N}(?: [a-z]+)? (?:are|have|share|coincide)|(?:occurs|appears) (?:at most|exactly)|input is such|(?:given|has|have|is|got) an (?:[a-z]+ ){0,2}(?:tree|permutation|polygon|connected)|(?:possible to|can) (?:get|reach|travel) (?:from )?(?:any|every|each)',
  ),
  definition: phrase(
    '(?:—|(?<![a-z])(?:denoting|representing|describing|meaning|means|indicating|(?<=where {V} )(?:is|denotes) the|\\((?:then|if|without))(?![a-z]))[^;]*',
  ),
  explaining: words(
    'denot(?:es?|ing)|means?|meaning|represent(?:s|ing)?|describ(?:es?|ing|ed)|descriptions?|corresponds?|stands? for|indicat(?:es?|ing)|follows?|following|{V}(?:-th [a-z ]+)? (?:is|are|equals|is equal to) (?:the|{V}|{Q})|numbered|undirected|bidirectional|independent|^(?:if|then|otherwise|similarly)|test ?cases?|standard input|separated',
  ),
  property: words(
    'powers? of|perfect square|palindrom(?:e|ic)|(?:correct|regular|balanced|valid) (?:bracket|paren)[a-z]*|sorted|no {N} of|mod|smallest to|largest to|fits? (?:in|into) (?!the range)[a-z]+|(?:at most|exactly|more than) (?:once|twice)|an (?:even|odd) number of',
  ),
  pairOrder: words('left.* right (?:ends?|borders?|bounds?)|smaller.* larger|start.* end (?:times?|of)'),
  task: words(
    'find|determine|print|output|count|calculate|compute|help|task|wants?|how many|call(?:ed)?|define[ds]?|recall|choose|make|say|can|whether|operations?',
  ),
  example: phrase(
    '(?<![a-z])(?:for (?:example|instance)|(?:in|for) the (?:first|second|third|last) (?:example|sample|test))[^)]*',
  ),
};
