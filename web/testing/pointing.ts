// Plays a lesson by pointing, with right answers only. It is written for Puppeteer, which can drive a stock Firefox.
import { expect } from 'vitest';
import { decodeSetup } from '../../lab/core/link.ts';
import { examplesFor } from './student.ts';

const named = (tag, text) => `::-p-xpath(//${tag}[normalize-space()="${text}"])`;
const TASK = 'fieldset[name=task]';

/** `frame` holds the app. `how` is 'tap' or 'click'. */
export async function pointThrough(frame, lesson, how) {
  const { keyboard, mouse, touchscreen } = frame.page();
  const read = async (selector, name) =>
    (await frame.waitForSelector(selector)).evaluate((element, name) => element.getAttribute(name), name);

  /** The page moves while a bench fills, and a finger waits for that to end. */
  async function reach(selector) {
    const element = await frame.waitForSelector(selector, { visible: true });
    await element.evaluate(async (target) => {
      const place = () => JSON.stringify(target.getBoundingClientRect());
      for (let before; before !== place();) {
        target.scrollIntoView({ block: 'center', behavior: 'instant' });
        before = place();
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    });
    return element;
  }
  const press = async (selector) => (await reach(selector))[how]();

  async function fill(selector, text) {
    await press(selector);
    await frame.$eval(selector, (field) => field.select());
    await keyboard.type(String(text));
  }

  /** Closes in on the sample from both sides. */
  async function placeCursor(sample) {
    const screen = '.scope [role=slider]';
    let left = 0;
    let right = 1;
    let at = undefined;
    for (let tries = 0; at !== sample; tries++) {
      expect(tries, `The cursor is at ${at}, and cannot be put on ${sample}`).toBeLessThan(14);
      const { x, y, width, height } = await (await reach(screen)).boundingBox();
      const middle = (left + right) / 2;
      await (how === 'tap' ? touchscreen : mouse)[how](x + middle * width, y + height / 2);
      await reach(screen);
      at = Number(await read(screen, 'aria-valuenow'));
      [left, right] = at < sample ? [middle, right] : [left, middle];
    }
  }

  async function give({ kind }, answer, firstCycle) {
    if (kind === 'choice') return press(`${TASK} [value="${answer}"]`);
    if (kind !== 'range' && kind !== 'sample') return fill(`${TASK} input`, [answer].flat().join(' '));
    if (kind === 'sample') return placeCursor(answer);
    for (const [label, sample] of Object.entries({ 'From cycle': answer.from, 'up to': answer.to })) {
      await fill(`::-p-xpath(//label[span="${label}"]/input)`, firstCycle + sample);
      await keyboard.press('Enter');
    }
  }

  await press(`.stop a[href="#/lesson/${lesson.name}"]`);
  await press(named('a', 'Begin'));
  for (const step of lesson.steps) {
    await frame.waitForSelector(`::-p-xpath(//*[self::h1 or self::h2][contains(., "${step.title}")])`);
    if (step.fullSize) {
      await press(named('a', 'Skip it'));
      continue;
    }
    const { seed, analysis } = decodeSetup((await read('a[href^="#/playground/"]', 'href')).split('/')[2]);
    const { solution, firstCycle } = await examplesFor(step, seed, false);
    // The text's column slides once, when a scope beside it takes its full height.
    if (analysis === 'trace') await frame.waitForSelector('.scope[data-status=done]');
    if (step.prediction) await press('fieldset[name=prediction] input');
    await give(step.task, solution, firstCycle);
    await press(named('button', 'Check'));
    const verdict = await frame.waitForSelector('[data-verdict]');
    expect(await verdict.evaluate(({ textContent }) => textContent), `${step.id}, seed ${seed}`).toMatch(
      /^Yes\./,
    );
    await press(named('a', 'Continue'));
  }
  await press(named('a', 'Back to the course'));
  await frame.waitForSelector(`.stop[data-done=true] a[href="#/lesson/${lesson.name}"]`);
}
