import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findTool } from '../../build/tools.js';
import { packagePath } from '../../bundle.js';
import { asCandidates, counted, hasTool, js, SMALLEST, sumProblem, TestProject } from '../project.js';

const ODD_NAME = '<img src=x> & "`$`".js';
const ODD_OUTPUT = '</pre><b id="loose">```]]>\\x01';
const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

describe.runIf(await hasTool('chromium'))('the page', () => {
  const project = new TestProject(
    sumProblem(),
    asCandidates({
      [ODD_NAME]: js(`if (n >= 3) sum = '${ODD_OUTPUT}'; // </ol><i id="loose">`),
      'crashes.js': js('if (n === 4) null.x;'),
      'long.js': js('if (n > 500) sum++;'),
      'right.js': js(),
    }),
  );
  let browser = null;
  let run = null;
  const open = async (file = run.page, options = {}) => {
    const page = await (
      await browser.newContext({ offline: true, permissions: ['clipboard-read', 'clipboard-write'], ...options })
    ).newPage();
    page.setDefaultTimeout(0);
    page.on('pageerror', (error) => expect.fail(error.message));
    await page.goto(pathToFileURL(file).href);
    return page;
  };
  const cardOf = (page, candidate) =>
    page.locator(`#finding-${run.results.find((result) => result.candidate === candidate).counterexample.id}`);

  beforeAll(async () => {
    await project.run(['add', 'fishing-king', packagePath('solvers/fishing-king/one-period.js'), ...counted(200)]);
    run = await project.json(['fuzz', 'sum', 'fishing-king', ...counted(200), '--junit', 'junit.xml']);
    browser = await chromium.launch({ executablePath: await findTool('chromium'), args: QUIET });
  });
  afterAll(() => browser?.close());

  it('opens with the verdicts and with what is new', async () => {
    const page = await open();
    expect(await page.locator('h1').textContent()).toBe('3 candidates of 6 failed');
    expect(await page.locator('.news li').count()).toBe(3);
    expect(await page.locator('.news').textContent()).not.toContain('one-period.js');
    expect(await page.locator('.tried line.limit').count()).toBeGreaterThan(1);
    expect(await page.locator('.tried', { hasText: 'right.js' }).textContent()).toContain('Never reached: never');
  });

  it('keeps names, sources and outputs as text, in HTML, XML and Markdown', async () => {
    const page = await open();
    expect(await page.locator('#loose, img').count()).toBe(0);
    expect(await cardOf(page, ODD_NAME).textContent()).toContain(ODD_OUTPUT);
    const parsed = await page.evaluate((xml) => {
      const tests = new DOMParser().parseFromString(xml, 'text/xml').querySelectorAll('testsuite[name=sum] testcase');
      return [...tests].map((test) => [test.getAttribute('name'), test.querySelector('failure')?.getAttribute('type')]);
    }, project.read('junit.xml'));
    expect(parsed).toEqual([
      [ODD_NAME, 'WA'],
      ['crashes.js', 'RE'],
      ['long.js', 'WA'],
      ['right.js', undefined],
    ]);
    const { path } = run.results.find(({ candidate }) => candidate === ODD_NAME).counterexample;
    expect(project.read(path, 'README.md')).toContain(`\`\`\`\`text\n${ODD_OUTPUT}\n\`\`\`\``);
  });

  it('copies an input, marks the first difference and the line of a crash, and cuts a long input short', async () => {
    const page = await open();
    await cardOf(page, ODD_NAME).getByRole('button', { name: 'Copy' }).first().click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText()), { timeout: 120_000 }).toBe(SMALLEST);
    expect(await cardOf(page, 'one-period.js').locator('.panes mark').allTextContents()).toEqual(['1', '2']);
    expect(await cardOf(page, 'crashes.js').locator('.source mark').textContent()).toBe('if (n === 4) null.x;');
    expect(await cardOf(page, 'long.js').textContent()).toMatch(
      /Cut short. The whole is in reports\/sum\/long.js\/\w+\/case.in/,
    );
  });

  it('steps through the oracle’s pictures with the keyboard', async () => {
    const steps = cardOf(await open(), 'one-period.js').locator('.steps');
    await steps.press('ArrowRight');
    expect(await steps.locator('output').textContent()).toBe('2 of 3');
    expect(await steps.locator('.step:visible').textContent()).toContain('Column 1');
    expect(await steps.locator('.step:visible td').count()).toBe(6);
  });

  it('fits a phone, and follows a dark scheme', async () => {
    const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const phone = await open(run.page, { viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await background(phone)).not.toBe(await background(await open()));
  });

  it('can be written for one person', async () => {
    const page = await open((await project.json(['report', '--candidate', 'crashes'])).page);
    expect(await page.locator('article').count()).toBe(1);
    expect(await page.locator('main').textContent()).not.toContain('long.js');
  });
});
