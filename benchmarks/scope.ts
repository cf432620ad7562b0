// How smoothly the scope zooms and pans the longest run of any device.
import type { Browser, Page } from 'playwright-core';
import { findDevice } from '../lab/catalogue.ts';
import { openLabPage } from '../web/testing/browser.ts';
import type { Row } from './measure.ts';

const DEVICE = 'aes/chained';
const FRAME_COUNT = 240;

interface Motion {
  /** The wheel's turn in each frame, in pixels. It turns back after half the frames. */
  wheel: { deltaX?: number; deltaY?: number };
  frameCount: number;
}

/** Runs in the page. It counts only the frames in which the scope was drawn anew. */
async function drive({ wheel: { deltaX = 0, deltaY = 0 }, frameCount }: Motion): Promise<[number, number]> {
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  let wasDrawn = false;
  let drawnCount = 0;
  let longest = 0;
  context.clearRect = (...area) => {
    wasDrawn = true;
    CanvasRenderingContext2D.prototype.clearRect.apply(context, area);
  };
  const observer = new PerformanceObserver((list) => {
    longest = Math.max(longest, ...list.getEntries().map(({ duration }) => duration));
  });
  observer.observe({ type: 'longtask' });

  const { x, width } = canvas.getBoundingClientRect();
  const start = performance.now();
  for (let frame = 0; frame < frameCount; frame++) {
    const sign = frame < frameCount / 2 ? 1 : -1;
    const turn = { deltaX: sign * deltaX, deltaY: sign * deltaY, clientX: x + width / 2 };
    canvas.dispatchEvent(new WheelEvent('wheel', { ...turn, bubbles: true, cancelable: true }));
    await new Promise(requestAnimationFrame);
    drawnCount += Number(wasDrawn);
    wasDrawn = false;
  }
  const seconds = (performance.now() - start) / 1000;
  await new Promise((resolve) => setTimeout(resolve, 100));
  observer.disconnect();
  return [drawnCount / seconds, longest];
}

async function measure(page: Page, name: string, wheel: Motion['wheel']): Promise<Row> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const threadSeconds = async (): Promise<number> =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')?.value ??
    NaN;
  const before = await threadSeconds();
  const [rate, longest] = await page.evaluate(drive, { wheel, frameCount: FRAME_COUNT });
  const spent = (await threadSeconds()) - before;
  await session.detach();
  // The browser reports no task of 50 ms or less.
  return {
    motion: name,
    'frames a second': rate.toFixed(0),
    'main thread CPU a frame (ms)': ((1000 * spent) / FRAME_COUNT).toFixed(1),
    'longest task (ms)': longest ? longest.toFixed(0) : '50 or less',
  };
}

export async function benchScope(browser: Browser): Promise<Row[]> {
  // Or the page would get React's slower build for development.
  process.env.NODE_ENV = 'production';
  const { page, close } = await openLabPage(browser, 'web/scope/testing/scope.html');
  try {
    await page.setViewportSize({ width: 1440, height: 900 });
    const settings = { device: DEVICE, switches: { blocks: findDevice(DEVICE).switches.blocks?.at(-1) } };
    await page.evaluate(`mount(${JSON.stringify({ settings })})`);
    const screen = page.locator('.scope-screen');
    const [, samples = ''] = /all ([\d,]+)/.exec(await page.locator('.scope-caption').innerText()) ?? [];
    await page.getByRole('option').first().waitFor({ state: 'attached' });

    // 25 doublings, of 160 pixels each, lead from the whole run to one sample.
    const zooming = await measure(page, `zoom from ${samples} samples to one and back`, {
      deltaY: (-25 * 160) / (FRAME_COUNT / 2),
    });
    await screen.press('+');
    const panning = await measure(page, 'pan with half of them in sight', { deltaX: 5 });
    for (let doubling = 0; doubling < 11; doubling++) await screen.press('+');
    return [zooming, panning, await measure(page, 'pan with 1/4096 of them in sight', { deltaX: 20 })];
  } finally {
    await close();
  }
}
