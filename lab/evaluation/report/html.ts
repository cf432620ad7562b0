// A report as one HTML file, which has no script and loads nothing.
import type { Report } from './report.ts';
import { CAVEAT, type Chapter, chaptersOf, type Listing, settingsOf } from './tables.ts';

class Markup {
  constructor(readonly text: string) {}
}

type Piece = Markup | Markup[] | string | number | false | undefined;

function spell(piece: Piece): string {
  if (Array.isArray(piece)) return piece.map(spell).join('');
  if (piece instanceof Markup) return piece.text;
  return piece === false
    ? ''
    : String(piece ?? '').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Whatever is put into it stays text, unless it is markup itself. */
function markup(parts: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return new Markup(parts.map((part, at) => part + spell(pieces[at])).join(''));
}

const STYLE = markup`
:root { color-scheme: light dark; --line: light-dark(#d8dde3, #2c3644); --muted: light-dark(#515e6b, #a3afbd); }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; }
h1, dd { overflow-wrap: anywhere; }
h2 { margin: 2.5rem 0 0; font-size: 1.25rem; }
dl { display: grid; grid-template-columns: auto 1fr; gap: 0 1rem; font-size: 0.875rem; }
dd { margin: 0; }
dt, th, footer { color: var(--muted); }
.passed { color: light-dark(#06694e, #4fd1a5); }
.failed { color: light-dark(#a84300, #ffa45c); }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.8125rem; }
caption { padding-top: 1.25rem; font-weight: 600; text-align: left; }
th, td { padding: 0.25rem 0.75rem 0.25rem 0; border-bottom: 1px solid var(--line); text-align: left; }
td { font-family: ui-monospace, monospace; vertical-align: top; }
svg { width: 100%; fill: var(--muted); font-size: 11px; }
footer { margin-top: 2.5rem; font-size: 0.875rem; }`;

const verdictOf = (verdict: Chapter['verdict']): Markup =>
  verdict === 'nothing found'
    ? markup`<span class="passed">✓ ${verdict}</span>`
    : markup`<span class="failed">✗ ${verdict}</span>`;

function chartOf({ peaks, threshold, maxT, samples, passed }: NonNullable<Report['tvla']>): Markup {
  const left = 50;
  const width = 900;
  const height = 150;
  const top = 1.1 * Math.max(maxT, threshold);
  const yOf = (t: number): string => (height * (1 - t / top)).toFixed(1);
  const step = width / peaks.length;
  const bars = peaks.map((t, at) => `M${(left + (at + 0.5) * step).toFixed(1)} ${height}V${yOf(t)}`).join('');
  return markup`<svg viewBox="0 0 ${left + width} ${height + 20}" role="img" aria-label="The size of t at each sample">
<path class="${passed ? 'passed' : 'failed'}" d="${bars}" stroke="currentColor" stroke-width="${Math.max(1, 0.7 * step).toFixed(1)}"/>
<path d="M${left} ${yOf(threshold)}h${width}" stroke="var(--muted)" stroke-dasharray="6 4"/>
<text x="0" y="12">|t|</text><text x="${left - 6}" y="${yOf(threshold)}" text-anchor="end">${threshold.toFixed(1)}</text>
<text x="${left}" y="${height + 16}">0</text><text x="${left + width}" y="${height + 16}" text-anchor="end">${samples}</text>
<text x="${left + width / 2}" y="${height + 16}" text-anchor="middle">sample (modelled cycles into the window); the threshold is dashed</text>
</svg>`;
}

function tableOf({ caption, headings, rows }: Listing): Markup {
  return markup`<div class="scroll" tabindex="0"><table>${caption !== '' && markup`<caption>${caption}</caption>`}
<tr>${headings.map((heading) => markup`<th>${heading}</th>`)}</tr>
${rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)}</table></div>`;
}

function sectionOf({ title, verdict, paragraphs, listings }: Chapter, chart: Piece): Markup {
  return markup`<h2>${title}: ${verdictOf(verdict)}</h2>
${paragraphs.map((paragraph) => markup`<p>${paragraph}</p>\n`)}${chart}${listings.map(tableOf)}\n`;
}

export function reportAsHtml(report: Report): string {
  const { name, tvla, passed } = report;
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${name} · LeakLab report</title>
<style>${STYLE}</style>
<main>
<h1>${name}: ${verdictOf(passed ? 'nothing found' : 'failed')}</h1>
<dl>${settingsOf(report).map(([term, value]) => markup`<dt>${term}</dt><dd>${value}</dd>`)}</dl>
${chaptersOf(report).map((chapter) => sectionOf(chapter, chapter.check === 'tvla' && tvla && chartOf(tvla)))}</main>
<footer>Made by LeakLab. ${CAVEAT}</footer>
</html>\n`.text;
}
