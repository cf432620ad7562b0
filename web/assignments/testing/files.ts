// Files that a test gives to a page, or gets from it.
import { readFileSync } from 'node:fs';
import { button } from '../../testing/app.ts';

export const file = (name, contents) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(contents),
});

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return file(download.suggestedFilename(), readFileSync(await download.path()));
}
