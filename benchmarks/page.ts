// How quickly Home answers a newcomer, in a clean browser each time.
import type { Browser } from 'playwright-core';
import { serveApp } from '../web/testing/browser.ts';
import type { Row } from './measure.ts';

type Timings = Record<'live' | 'key' | 'longest', number>;

/** Runs in the page, before its own scripts. */
function watchPage(): void {
  const appears = (selector: string): Promise<number> =>
    new Promise((resolve) => {
      const look = (): unknown =>
        document.querySelector(selector) ? resolve(performance.now()) : requestAnimationFrame(look);
      look();
    });

  async function time(): Promise<Timings> {
    const live = await appears('[data-live]');
    let longest = 0;
    new PerformanceObserver((list) => {
      longest = Math.max(longest, ...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: 'longtask' });
    await new Promise((resolve) => setTimeout(resolve, 500));

    const clicked = performance.now();
    document.querySelector<HTMLElement>('.demo button.primary')?.click();
    const key = (await appears('.found-message[data-readable=true]')) - clicked;
    await appears('.demo[data-phase=finished]');
    return { live, key, longest };
  }
  Object.assign(window, { timings: time() });
}

/** The worst of three visits. */
export async function benchPage(browser: Browser): Promise<Row[]> {
  const { address, stop } = await serveApp();
  const visits: Timings[] = [];
  try {
    while (visits.length < 3) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await page.addInitScript(watchPage);
      await page.goto(address);
      visits.push(await page.evaluate<Timings>('timings'));
      await page.close();
    }
  } finally {
    await stop();
  }
  const worst = (name: keyof Timings): number => Math.max(...visits.map((visit) => visit[name]));
  return [
    { Measure: 'from opening Home to the first live trace', Worst: `${(worst('live') / 1000).toFixed(2)} s` },
    { Measure: 'from the click to the first key', Worst: `${(worst('key') / 1000).toFixed(1)} s` },
    // The browser reports no task of 50 ms or less.
    {
      Measure: 'longest main-thread task during the attack',
      Worst: worst('longest') ? `${worst('longest').toFixed(0)} ms` : '50 ms or less',
    },
  ];
}
