/** @type {(stepper: Element, move: (at: number, last: number) => number) => void} */
function turn(stepper, move) {
  const steps = [...stepper.querySelectorAll('.step')];
  const last = steps.length - 1;
  const current = steps.findIndex((step) => !step.hasAttribute('hidden'));
  const next = Math.max(0, Math.min(last, move(current, last)));
  for (const [at, step] of steps.entries()) step.toggleAttribute('hidden', at !== next);
  stepper.querySelector('output')?.replaceChildren(`${next + 1} of ${steps.length}`);
}

/** @type {Record<string, (at: number, last: number) => number>} */
const KEYS = { ArrowLeft: (at) => at - 1, ArrowRight: (at) => at + 1, Home: () => 0, End: (_, last) => last };

/** @type {(button: Element) => Promise<void>} */
async function copy(button) {
  const text = button.closest('figure')?.querySelector('pre');
  if (!text) return;
  try {
    await navigator.clipboard.writeText(`${text.textContent}\n`);
    button.textContent = 'Copied';
  } catch {
    getSelection()?.selectAllChildren(text);
    button.textContent = 'Selected';
  }
  setTimeout(() => button.replaceChildren('Copy'), 1500);
}

for (const stepper of document.querySelectorAll('.steps')) {
  stepper.addEventListener('keydown', (event) => {
    const move = KEYS[/** @type {KeyboardEvent} */ (event).key];
    if (!move) return;
    event.preventDefault();
    turn(stepper, move);
  });
  for (const button of stepper.querySelectorAll('button')) {
    button.addEventListener('click', () => turn(stepper, (at) => at + Number(button.dataset.step)));
  }
}
for (const button of document.querySelectorAll('.copy')) button.addEventListener('click', () => copy(button));
for (const line of document.querySelectorAll('.source mark')) {
  const listing = line.closest('ol');
  if (listing) listing.scrollTop = line.getBoundingClientRect().top - listing.getBoundingClientRect().top - 100;
}
