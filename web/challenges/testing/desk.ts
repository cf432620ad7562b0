// The desk at which a defence is written, as tests use it.

/** Pastes any `source` over the code, has it judged, and gives the text of the verdict. */
export async function judgeCode(desk, source) {
  const editor = desk.getByRole('textbox', { name: /^Your code/ });
  if (source !== undefined) {
    await editor.press('Control+a');
    await editor.evaluate((content, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      content.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, source);
  }
  await desk.getByRole('button', { name: 'Judge', exact: true }).click();
  await desk.locator('.trial[data-stage=done][data-stale=false]').waitFor();
  return desk.getByRole('region', { name: /^Verdict/ }).textContent();
}
