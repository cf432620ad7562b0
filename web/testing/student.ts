// Plays a lesson through the page, with nothing but the keyboard.
import { expect } from 'vitest';
import { openOwnSandbox } from '../../cli/support/own-scripts.ts';
import { decodeSetup, encodeSetup } from '../../lab/core/link.ts';
import { openScope } from '../../lab/scope/scope.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { isDefence, requiredSteps } from '../../lessons/lesson.ts';
import { Player } from '../../lessons/play.ts';
import { button, expectAccessible, settled } from './app.ts';
import { setupOf } from './first-key.ts';

async function tabTo(page, target) {
  await target.waitFor();
  const direction = await target.evaluate((element) =>
    element.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
      ? 'Shift+Tab'
      : 'Tab',
  );
  for (
    let presses = 0;
    !(await target.evaluate((element) => element === document.activeElement));
    presses++
  ) {
    expect(presses, `${target} cannot be reached with Tab`).toBeLessThan(120);
    await page.keyboard.press(direction);
  }
}

async function press(page, target) {
  await tabTo(page, target);
  await page.keyboard.press('Enter');
}

async function typeInto(page, target, text) {
  await tabTo(page, target);
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(String(text));
}

/** Tab enters a group of radio buttons at whichever suits it, and the arrows go round. */
async function choose(page, group, value) {
  await group.waitFor();
  const before = await group.evaluate(
    (element) => element.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  for (let presses = 0; (await group.locator(':focus').count()) === 0; presses++) {
    expect(presses).toBeLessThan(120);
    await page.keyboard.press(before ? 'Shift+Tab' : 'Tab');
  }
  for (let presses = 0; !(await group.locator(`[value="${value}"]`).isChecked()); presses++) {
    expect(presses).toBeLessThan(10);
    await page.keyboard.press('ArrowDown');
  }
}

/** Faults at cycles go in through the scope, where there is one. Any others are typed. */
async function aim(page, task, faults) {
  const field = task.getByRole('textbox');
  const aimer = page.getByRole('group', { name: 'Aim a fault' });
  if ((await setupOf(page)).analysis !== 'trace' || !faults.every((fault) => fault.startsWith('skip@c:')))
    return typeInto(page, field, faults.join(' '));
  await tabTo(page, field);
  await page.keyboard.press('Control+a');
  await page.keyboard.press('Delete');
  for (const fault of faults) {
    await page.locator('.scope[data-status=done]').waitFor();
    await typeInto(page, aimer.getByLabel('At cycle'), fault.split(':')[1]);
    await page.keyboard.press('Enter');
    await press(page, button(aimer, 'Strike here'));
  }
  expect(await field.inputValue()).toBe(faults.join(' '));
}

async function give(page, { kind }, answer, firstCycle) {
  const task = page.locator('fieldset[name=task]');
  if (kind === 'choice') return choose(page, task, answer);
  if (kind === 'faults') return aim(page, task, answer);
  if (kind !== 'range' && kind !== 'sample') return typeInto(page, task.getByRole('textbox'), answer);

  await page.locator('.scope[data-status=done]').waitFor();
  if (kind === 'sample') {
    const slider = page.getByRole('slider', { name: /cursor/ });
    const position = async () => Number(await slider.getAttribute('aria-valuenow'));
    await tabTo(page, slider);
    await page.keyboard.press('Home');
    await expect.poll(position).toBe(0);
    // An arrow moves by a share of the view, which must be narrow for that to be one sample.
    for (let zooms = 0; zooms < 4; zooms++) await page.keyboard.press('+');
    for (let at = 0; at < answer; at = await position()) {
      await page.keyboard.press('ArrowRight');
      await expect.poll(position, { timeout: 30_000 }).toBeGreaterThan(at);
    }
    return;
  }
  for (const [label, sample] of [
    ['From cycle', answer.from],
    ['up to', answer.to],
  ]) {
    await typeInto(page, page.getByLabel(label, { exact: true }), firstCycle + sample);
    await page.keyboard.press('Enter');
  }
}

/** Works the step out in Node, on the page's own seed. */
export function examplesFor(step, seed, withMistake) {
  if (isDefence(step)) return step;
  return withJob(2, async (job, pool) => {
    const player = new Player(pool, { openSandbox: openOwnSandbox }, step, seed);
    const bench = player.benchFor();
    const firstCycle =
      step.task.kind === 'range' ? (await openScope(job, bench.state.sides[0].experiment)).firstCycle : 0;
    return {
      solution: await player.example('solution', bench),
      mistake: withMistake && (await player.example('mistake', bench)),
      firstCycle,
    };
  });
}

/** Run must show what the answer on screen does, so Check has nothing to add to it. */
async function runThenCheck(page, step, seed, answer) {
  // The page's set-up is read from a link, which leaves out an empty list.
  const expected = decodeSetup(encodeSetup(new Player(undefined, undefined, step, seed).setupFor(answer)));
  await expect.poll(() => setupOf(page), { timeout: 30_000 }).toEqual(expected);
  if ((await button(page, 'Run').count()) === 0) return check(page);
  if ((await page.locator('.transport[data-state=finished]').count()) === 0)
    await press(page, button(page, 'Run'));
  await settled(page, 'finished');
  const shown = () => page.locator('.bench :is(.verdict, .transport-count)').allTextContents();
  const afterRun = await shown();
  const verdict = await check(page);
  expect(await shown(), step.id).toEqual(afterRun);
  return verdict;
}

async function check(page) {
  await press(page, button(page, 'Check'));
  const verdict = page.locator('[data-verdict]');
  await verdict.waitFor();
  await button(page, 'Check').waitFor();
  return {
    passed: (await verdict.getAttribute('data-verdict')) === 'true',
    text: await verdict.textContent(),
  };
}

/** The first two steps get a wrong answer first, the last is given up on, and the page is reloaded half way. */
export async function playLesson(page, lesson, { runsFirst = false } = {}) {
  await press(page, page.getByRole('link', { name: lesson.title }));
  await page.getByRole('heading', { name: 'What you will do' }).waitFor();
  await expectAccessible(page);
  await press(page, page.getByRole('link', { name: 'Begin', exact: true }));

  for (const [index, step] of lesson.steps.entries()) {
    await page.getByRole('heading', { name: step.title }).waitFor();
    if (step.fullSize) {
      await press(page, page.getByRole('link', { name: 'Skip it' }));
      continue;
    }
    // A defence meets a new key in each Check.
    const seedOnPage = async () => (isDefence(step) ? undefined : (await setupOf(page)).seed);
    const seed = await seedOnPage();
    if (index === 3) {
      // The course reads progress after the lesson's last write, which a reload could otherwise cut off.
      await page.goto(page.url().replace(/#.*/, '#/'));
      await page.locator('.stop', { hasText: lesson.title }).getByText(/^3 of/).waitFor();
      await page.reload();
      await press(page, page.getByRole('link', { name: lesson.title }));
      await page.getByRole('heading', { name: step.title }).waitFor();
      expect([await page.getByRole('link', { name: /\(done\)/ }).count(), await seedOnPage()]).toEqual([
        3,
        seed,
      ]);
    }

    const { solution, mistake, firstCycle } = await examplesFor(step, seed, index < 2);
    const submit = (answer) =>
      runsFirst && !isDefence(step) ? runThenCheck(page, step, seed, answer) : check(page);
    if (step.prediction) await choose(page, page.locator('fieldset[name=prediction]'), 0);
    if (index < 2) {
      await give(page, step.task, mistake, firstCycle);
      const { passed, text } = await submit(mistake);
      expect([passed, text.length > 40], `${step.id}, seed ${seed}: ${text}`).toEqual([false, true]);
      expect(await page.getByRole('heading', { name: 'Why' }).count()).toBe(0);
    }

    if (step !== requiredSteps(lesson).at(-1)) {
      await give(page, step.task, solution, firstCycle);
    } else {
      for (const [count] of step.hints.entries()) {
        await press(page, button(page, 'Hint'));
        await page.getByText(`Hint ${count + 1}.`).waitFor();
      }
      await press(page, button(page, 'Show me'));
      await button(page, 'Check').waitFor();
    }
    const { passed, text } = await submit(solution);
    expect(passed, `${step.id}, seed ${seed}: ${text}`).toBe(true);
    expect((await page.locator('.response .prose').innerText()).length).toBeGreaterThan(100);
    await expectAccessible(page);
    await press(page, page.getByRole('link', { name: 'Continue' }));
  }

  await page.getByText('You have finished this lesson.').waitFor();
  await expectAccessible(page);
  await press(page, page.getByRole('link', { name: 'Back to the course' }));
  await page.locator('.stop', { hasText: lesson.title }).getByText('Finished').waitFor();
}
