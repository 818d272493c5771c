import { expect, it } from 'vitest';
import { classModel } from '../tests/class-model.js';
import { studentPage } from './page/student.js';
import { studentsOf } from './students.js';

it('gives a student each of their mistakes, and nothing of the others or of the tests', () => {
  const model = classModel(30);
  const groups = model.groups.map((group) => ({
    ...group,
    example: group.example && { ...group.example, actual: `printed by ${group.example.candidate}` },
  }));
  const student = studentsOf({ ...model, groups }).find(({ name }) => name === '김민수');
  const page = studentPage(student, 'project');
  for (const words of ['You passed 2 of 4 tests.', 'prints a space at the end', 'N = 1이면 항상 틀립니다'])
    expect(page).toContain(words);
  expect([...new Set(page.match(/\bs\d+\.c|481\d+/g))].sort()).toEqual(['481002', 's2.c']);
  expect(page).not.toMatch(/secret-test|\b(oracle|candidate|lane|seed|evidence)/i);
});

it('joins one person’s problems, and keeps apart two people whose files have one name', () => {
  const model = classModel(2);
  const inMaze = (at, candidate) => ({ ...model.candidates[at], problem: 'maze', candidate });
  const people = new Map([
    ...model.people,
    ['maze/joao.c', model.people.get('stairs/s0.c')],
    ['maze/s1.c', { student: 'Walter Newton', id: '7' }],
  ]);
  const students = studentsOf({
    ...model,
    people,
    candidates: [...model.candidates, inMaze(0, 'joao.c'), inMaze(1, 's1.c')],
  });
  expect(students.map(({ id, works, files }) => [id, works.length, files])).toEqual([
    ['481000', 2, ['joao.c.html', 's0.c.html']],
    ['7', 1, ['s1.c.html']],
    ['481001', 1, ['s1.c.stairs.html']],
  ]);
});

it('gives two programs of one problem a page each, whatever names their paths suggest', () => {
  const model = classModel(30);
  const people = new Map([...model.people.keys()].map((key) => [key, { student: 'section', id: '2024' }]));
  expect(studentsOf({ ...model, people }).filter(({ works }) => works.length > 1)).toEqual([]);
});

it('shows a student no input that only others of the group fail', () => {
  const model = classModel(30);
  const examplesOf = (notShownBy) => {
    const example = { candidate: 'other.c', input: '77\n', actual: '', notShownBy };
    const groups = model.groups.map((group) => ({ ...group, example }));
    return studentsOf({ ...model, groups }).find(({ name }) => name === '김민수').works[0].examples;
  };
  expect([examplesOf([]), examplesOf(['s2.c'])]).toMatchObject([[{ input: '77\n' }], []]);
});
