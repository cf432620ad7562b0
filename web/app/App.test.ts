import { describe, it } from 'vitest';
import { expectAccessible, visiting } from '../testing/app.ts';

const visit = visiting();

/** Each with something that shows once it is ready. Other tests check the screens as they are used. */
const SCREENS = [
  ['#/', '[data-live]'],
  ['#/playground', '.experiment'],
  ['#/lesson/masking-hiding-and-tvla/start', '.flow'],
  ['#/lesson/dpa-and-cpa/distance', '.cm-editor'],
  ['#/reference', '.glossary'],
  ['#/reference/aes', 'article h2'],
  ['#/reference/correlation', '.katex'],
  ['#/reference/why-did-my-attack-fail', 'article table'],
  ['#/papers/curve448', '.beside [data-kind]'],
  ['#/papers/mac/attacks', '.cells'],
  ['#/own/firmware', '.welcome'],
  ['#/teach', 'article table'],
  ['#/nowhere', 'text=no such page'],
];

describe.each([
  ['light', 390, 844, []],
  ['dark', 1024, 768, ['long']],
])('in the %s theme at %i x %i', (colorScheme, width, height, tags) => {
  it.each(SCREENS)('%s fits, and has no serious fault that axe finds', { tags }, async (hash, ready) => {
    const page = await visit(hash, { colorScheme, viewport: { width, height } });
    await page.locator(ready).first().waitFor();
    await expectAccessible(page);
  });
});
