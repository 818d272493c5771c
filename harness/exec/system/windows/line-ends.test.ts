import { expect, it } from 'vitest';
import { asJudged, JudgedStream } from './line-ends.js';

it('gives the same bytes wherever a stream is cut', () => {
  const text = '가\r\n\r\r\n1\r2\n\r';
  const bytes = Buffer.from(text);
  for (let first = 1; first < bytes.length - 1; first++)
    for (let second = first + 1; second < bytes.length; second++) {
      const heard: Buffer[] = [];
      const stream = new JudgedStream((chunk) => heard.push(chunk));
      for (const chunk of [bytes.subarray(0, first), bytes.subarray(first, second), bytes.subarray(second)])
        stream.write(chunk);
      stream.flush();
      expect(Buffer.concat(heard).toString()).toBe('가\n\r\n1\r2\n\r');
    }
  expect(asJudged(text)).toBe('가\n\r\n1\r2\n\r');
});
