// The screen in words, and as a table.
import { upTo } from '../../common/arrays.ts';
import { formatAddress, formatCount } from '../../common/format.ts';
import { describeReturned } from '../../lab/evaluation/sweep/returns.ts';
import type { Place } from '../../lab/scope/track.ts';
import type { Capture } from './capture.ts';
import type { Scene } from './scene.ts';
import { samplesIn } from './viewport.ts';

export const REGISTER_NAMES = [...upTo(13).map((number) => `r${number}`), 'sp', 'lr', 'pc'];

const MOST_NAMES = 5;

/** With a true minus sign, and none on zero. */
export function formatBits(value: number, digits = 2): string {
  return value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');
}

export function describePlace({ function: name, file, line, address }: Place): string {
  const source = file && `${file.split('/').at(-1) ?? ''}:${line ?? ''}`;
  return [name, source, formatAddress(address)].filter(Boolean).join(' · ');
}

export function describeCursor(
  { waveforms: [waveform], trace }: Capture,
  cursor: number | null,
): string | null {
  if (cursor === null || !waveform) return null;
  const value =
    cursor < waveform.sampleCount ? `${formatBits(waveform.valueAt(cursor))} leaked bits` : 'past the end';
  return `Cycle ${formatCount(trace.firstCycle + cursor)}: ${value}`;
}

function describeFunctions({ capture, viewport, hasRibbon }: Scene): string {
  const calls = hasRibbon ? capture.trace.calls(viewport, 64) : [];
  const names = [...new Set(calls.flatMap(({ name }) => name || []))];
  if (names.length === 0) return '';
  const hasMore = names.length > MOST_NAMES || calls.some(({ name }) => !name);
  return ` Running: ${names.slice(0, MOST_NAMES).join(', ')}${hasMore ? ' and more' : ''}.`;
}

export function describeScene(scene: Scene): { seen: string; heard: string } {
  const { title, trace, waveforms, length } = scene.capture;
  const { from, to } = samplesIn(scene.viewport);
  const views = waveforms.map((waveform) => waveform.view({ from, to }, 256));
  const least = Math.min(...views.map(({ lows }) => Math.min(...lows)));
  const greatest = Math.max(...views.map(({ highs }) => Math.max(...highs)));
  const [first, last] = [from, to - 1].map((position) => formatCount(trace.firstCycle + position));
  const part = to - from < length ? `${formatCount(to - from)} of` : 'all';
  const returned = describeReturned(trace.call.result);
  const ending = returned && ` Call ${formatCount(trace.index)} returns ${returned}.`;
  return {
    seen: `${title}: ${part} ${formatCount(length)} samples, cycles ${first ?? ''} to ${last ?? ''}.${ending}`,
    heard: ` It ranges from about ${formatBits(least, 1)} to ${formatBits(greatest, 1)} leaked bits.${describeFunctions(scene)}`,
  };
}

const MOST_CELLS = 2 ** 16;

/** What is in sight: each sample; or, if they are too many, the extremes of each stretch of them. */
export function tableOf({
  capture: { waveforms, trace, title, names },
  viewport,
}: Scene): (string | number)[][] {
  const views = waveforms.map((waveform) =>
    waveform.view(samplesIn(viewport), MOST_CELLS / waveforms.length),
  );
  const { from = 0, step = 1 } = views[0] ?? {};
  const columns = views.flatMap(({ lows, highs }, index) => {
    const name = names?.[index] ?? (views.length > 1 ? `Trace ${index}` : title);
    if (step === 1) return [{ heading: name, values: lows }];
    return [
      { heading: `${name}: least of ${step} samples`, values: lows },
      { heading: `${name}: greatest of ${step} samples`, values: highs },
    ];
  });
  const length = Math.max(...views.map(({ lows }) => lows.length));
  return [
    ['Modelled cycle', ...columns.map(({ heading }) => `${heading} (leaked bits)`)],
    ...Array.from({ length }, (_, row) => [
      trace.firstCycle + from + row * step,
      ...columns.map(({ values }) => values[row] ?? ''),
    ]),
  ];
}
