// Give each of N exams a day of its own from its l to its r. Print any such days, or -1 if there are none.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const count = io.count('N', 1, 200_000);
    const days = io.int('D', 1, 200_000);
    io.endLine();
    return io.repeat(count, () => {
      const left = io.int('l', 1, days);
      const exam = { left, right: io.int('r', left, days) };
      io.endLine();
      return exam;
    });
  },
  checker({ input: exams, expected, actual }) {
    if (expected.trim() === '-1') return actual.trim() === '-1' || 'there is no timetable';
    const days = actual.trim().split(/\s+/).map(Number);
    if (days.length !== exams.length || !days.every(Number.isInteger)) return 'not a day for each exam';
    if (new Set(days).size !== days.length) return 'two exams share a day';
    return exams.every(({ left, right }, at) => left <= days[at] && days[at] <= right) || 'a day is out of range';
  },
});
