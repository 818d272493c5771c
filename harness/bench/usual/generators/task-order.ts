// Print any order of N tasks in which u comes before v for each rule `u v`, or -1 if there is none.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const tasks = io.count('N', 1, 200_000);
    const n = tasks.value;
    const count = io.count('M', 0, Math.min(200_000, n * (n - 1)));
    io.endLine();
    return { n, rules: io.graph(tasks, count, { directed: true }) };
  },
  checker({ input: { n, rules }, expected, actual }) {
    if (expected.trim() === '-1') return actual.trim() === '-1' || 'there is no order';
    const order = actual.trim().split(/\s+/).map(Number);
    const places = new Map(order.map((task, place) => [task, place]));
    const isTask = (task: number): boolean => Number.isInteger(task) && task >= 1 && task <= n;
    if (order.length !== n || places.size !== n || !order.every(isTask)) return 'not an order of all the tasks';
    return rules.every(({ from, to }) => (places.get(from) ?? 0) < (places.get(to) ?? 0)) || 'a rule is broken';
  },
});
