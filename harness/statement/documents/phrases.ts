// The words by which a statement's parts and its rules of judging are known, one table for each human language.

import type { Section } from '../statement.js';

/** What a heading opens. `project` is a heading of a README that is about software. */
export type Role = Section | 'examples' | 'sampleInput' | 'sampleOutput' | 'interaction' | 'dropped' | 'project';

export interface DocumentPhrases {
  /** Matches each word of the language, and is global. A statement is in the language with the most. */
  readonly word: RegExp;
  /** Each matches a whole heading, without its number and its colon. */
  readonly headings: Readonly<Record<Role, RegExp>>;
  /** The label of a page's button, at the end of a line. */
  readonly copyButton: RegExp;
  /** A line of the banner above a statement: its limits, its score and its files. */
  readonly banner: RegExp;
  /** The first line of what a page has below a statement. */
  readonly footer: RegExp;
  readonly pageNumber: RegExp;
  /** The titles of a table's columns of samples, where they are not the headings of samples. */
  readonly inputStream: RegExp;
  readonly outputStream: RegExp;
  /** The start of a description of the input that has no heading. */
  readonly opensInput: RegExp;
  /** What a description of a program's input says, and other documents seldom do. */
  readonly describesInput: RegExp;
  /** The end of a line that a picture of the input follows. */
  readonly opensPicture: RegExp;
  /** The end of a line that is a whole sentence, even with no full stop. */
  readonly endsSentence: RegExp;
  /** The end of a line that the sentence must go on from. */
  readonly endsMidSentence: RegExp;
  /** The start of a line that goes on from the line before. */
  readonly startsMidSentence: RegExp;
  /** Tells a line of prose from a line of data. */
  readonly prose: RegExp;
  readonly timeLimit: RegExp;
  readonly memoryLimit: RegExp;
  readonly seconds: RegExp;
  readonly milliseconds: RegExp;
  readonly megabytes: RegExp;
  /** A sentence that allows an error in a number. */
  readonly tolerance: RegExp;
  readonly anyCase: RegExp;
  readonly anyAnswer: RegExp;
  /** A sentence that has the words of `anyAnswer`, and means something else. */
  readonly notAnyAnswer: RegExp;
  /** A judge's mark on a problem that has a checker. */
  readonly checkerMark: RegExp;
  readonly interactive: RegExp;
}

const ENGLISH: DocumentPhrases = {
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
  tolerance: /\b(?:absolute|relative|precision|accuracy|tolerance|(?<!["'`])errors?|differs?|difference)\b/i,
  anyCase:
    /\b(?:print|output|answer|letter|written)\b.*\b(?:in (?:any|either|arbitrary) (?:letter )?(?:case|register)(?!,)|case[- ]insensitive|any capitali[sz]ation)|\b(?:checker|judge|output|answer) is (?:case[- ]insensitive|not case[- ]sensitive)/i,
  anyAnswer:
    /\b(?:print|output|return|find)(?: out)? (?:any(?! (?:extra|other|leading|trailing|spaces?|more|additional|unnecessary)\b)|either (?:one|of them))\b|\bany\b.{0,50}\b(?:is|will be) accepted\b|\bany (?:one )?(?:of (?:them|these|those|which)|such \w+|(?:valid|correct) \w+|one)\b.{0,30}\b(?:accepted|printed|allowed|acceptable|fine|correct|do)\b|\bin (?:any|arbitrary) order\b|\b(?:multiple|several|many|more than one)\b.*\bany (?:of them|one|will)\b/i,
  notAnyAnswer:
    /\b(?:given|operations?|moves?)\b.*\bin (?:any|arbitrary) order|\b(?:do not|don't|must not|should not|never) (?:print|output)\b/i,
  checkerMark: /\bspecial judge\b/i,
  interactive: /\b(?:this (?:problem|task) is (?:an )?interactive|this is an interactive (?:problem|task))\b/i,
};

const KOREAN: DocumentPhrases = {
  word: /[가-힣]+/g,
  headings: {
    story: /^문제(?: ?설명)?$/,
    input: /^입력(?: ?(?:형식|설명|조건))?$/,
    limits: /^(?:제한|제약)(?: ?(?:사항|조건))?$/,
    subtasks: /^(?:서브 ?태스크|부분 ?(?:문제|점수)|배점|점수)$/,
    output: /^출력(?: ?(?:형식|설명|조건))?$/,
    notes: /^(?:힌트|노트|참고(?: ?사항)?|(?:예제|예시|입출력 ?예) ?\d* ?설명)$/,
    examples: /^(?:예제|예시|입출력 ?예[시제]?)$/,
    sampleInput: /^(?:(?:예제|예시) ?입력|입력 ?예[시제]?)$/,
    sampleOutput: /^(?:(?:예제|예시) ?출력|출력 ?예[시제]?)$/,
    interaction: /^(?:인터랙션|상호 ?작용)$/,
    dropped:
      /^(?:출처|(?:알고리즘 )?분류|구분|성능 요약|제출 일자|채점 ?결과|채점 및 기타 정보|메모|링크|비슷한 문제|(?:문제 )?풀이|코드|시간 제한|메모리 제한)$/,
    project: /^(?:설치(?: ?방법)?|사용법|사용 ?방법|라이[선센]스|기여)$/,
  },
  copyButton: /(?:\s*복사)+$/,
  banner: /^(?:(?:시간|메모리) ?제한(?![은이을에]).{0,70}|[\d.]+ ?초.{0,30}\d+ ?MB.*|문제 링크)$/,
  pageNumber: /^(?:페이지 ?\d+|\d+ ?(?:페이지|쪽))(?: ?\/ ?\d+)?$/,
  inputStream: /^표준 ?입력/,
  outputStream: /^표준 ?출력/,
  footer: /^(?:출처 ?:|Baekjoon Online Judge$)/,
  opensInput: /^(?:입력의 )?첫(?:째| ?번째)? ?줄에.*(?:주어|입력)/,
  describesInput: /주어[진지집]|[째첫한각] ?줄|정수|자연수|테스트 ?케이스|이[상하]|입력[은이되된]/,
  opensPicture: /(?:다음|아래)[과와] 같은 (?:형식|형태)(?:으로|로|이다).{0,12}$/,
  endsSentence: /(?:[니이한된진는있없않같]다|시오)$/,
  endsMidSentence: /[가-힣](?:[은는을를와과의에고며]|에서|으로)$/,
  startsMidSentence: /^(?:[은는이가을를와과의에로]|개[의가]?|번째|이[고며다]|보다|으로|에는)(?![가-힣])/,
  prose: /[가-힣]{2}/,
  timeLimit: /시간 ?제한|제한 ?시간/,
  memoryLimit: /메모리 ?제한/,
  seconds: /초/,
  milliseconds: /밀리초/,
  megabytes: /메가바이트/,
  tolerance: /오차|차이.*(?:정답|허용|인정)/,
  anyCase:
    /(?:출력|정답).*대\/?소문자[를는]? ?(?:구[분별] ?(?:없이|하지)|상관 ?없)|대\/?소문자[를는]? ?(?:구[분별]|상관) ?없이.*출력/,
  anyAnswer:
    /아무 ?(?:거|것)이?나|아무[^도런.]{1,15}나 .{0,12}출력|(?:여러|둘 이상|두 ?[개가]지? 이상).*(?:(?:그 ?중|중에?서?) (?:임의[의로] |아무 |어느 )?(?:하나|한 ?[가-힣])|임의[의로])[^.]{0,12}출력|(?:임의의|아무) 순서(?:대)?로 출력|(?:출력.*순서|순서.*출력.*)[는은에와]? ?(?:상관 ?없|관계 ?없|무관)|순서는 마음대로|(?:어떤|어느) ?것을 출력(?:해|하여|하더라)도/,
  notAnyAnswer: /아무 ?것도/,
  checkerMark: /스페셜 ?저지/,
  interactive: /인터랙티브 문제|(?:^|\s)인터랙티브$/,
};

export const PHRASES: Readonly<Record<string, DocumentPhrases>> = { english: ENGLISH, korean: KOREAN };
