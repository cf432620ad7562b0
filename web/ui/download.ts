import { Cell } from './kept.ts';

/** The name of a download that the browser may be holding back, as Chromium does with all but plain types over HTTP. */
export const doubtfulDownload = new Cell<string | undefined>(undefined);

/** `type` is the media type of a text. */
export function download(fileName: string, contents: Blob | string, type?: string): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents], { type })),
    download: fileName,
  });
  link.click();
  if (!isSecureContext && !/\.(csv|json|png)$/.test(fileName)) doubtfulDownload.set(fileName);
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A spreadsheet takes no cell of it for a formula. */
export async function downloadCsv(fileName: string, rows: (string | number)[][]): Promise<void> {
  const { default: Papa } = await import('papaparse');
  download(fileName, Papa.unparse(rows, { escapeFormulae: true }), 'text/csv');
}

/** On the page's own background, since the canvas has none. */
export function downloadPng(fileName: string, canvas: HTMLCanvasElement, background: string): void {
  const copy = Object.assign(document.createElement('canvas'), {
    width: canvas.width,
    height: canvas.height,
  });
  const context = copy.getContext('2d');
  if (!context) return;
  context.fillStyle = background;
  context.fillRect(0, 0, copy.width, copy.height);
  context.drawImage(canvas, 0, 0);
  copy.toBlob((picture) => picture && download(fileName, picture));
}
