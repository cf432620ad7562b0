// Runs in the page: moves a picture's controls, and says where its text cannot be read.

const SMALLEST_TEXT_PX = 11.5;
const SLIDER_STOPS = 40;

/** A text's box includes the space above and below its letters, which may overlap. */
function inkOf(text) {
  const { left, right, top, bottom, width, height } = text.getBoundingClientRect();
  const isTurned = text.hasAttribute('transform');
  const across = isTurned ? width * 0.18 : 0;
  const down = isTurned ? 0 : height * 0.18;
  return { left: left + across, right: right - across, top: top + down, bottom: bottom - down };
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const holds = (outer, inner) =>
  inner.left >= outer.left - 1 &&
  inner.right <= outer.right + 1 &&
  inner.top >= outer.top - 1 &&
  inner.bottom <= outer.bottom + 1;

function flawsNow(figure) {
  const svg = figure.querySelector('svg');
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll('text')].filter(({ textContent }) => textContent.trim());
  const inks = texts.map(inkOf);
  const flaws = texts.flatMap((text, index) => {
    const box = text.closest('.box')?.querySelector('rect').getBoundingClientRect();
    const { a, b } = text.getScreenCTM();
    const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    const met = texts.filter((_, other) => other < index && overlap(inks[index], inks[other]));
    return [
      !holds(frame, inks[index]) && 'leaves the frame',
      box && !holds(box, inks[index]) && 'leaves its box',
      size < SMALLEST_TEXT_PX && 'is too small',
      ...met.map(({ textContent }) => `overlaps "${textContent}"`),
    ]
      .filter(Boolean)
      .map((flaw) => `"${text.textContent}" ${flaw}`);
  });
  if (figure.scrollWidth > figure.clientWidth + 1) flaws.push('It is wider than its column');
  if (/NaN|undefined|\[object|could not be recorded/.test(figure.outerHTML)) flaws.push('A value is missing');
  return flaws;
}

/** `share` is from 0 to 1. React hears only of a value that is set past its own setter. */
export function slide(slider, share) {
  const value = Number(slider.min) + share * (slider.max - slider.min);
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(slider, value);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
}

/** Pulls each slider through its range, and presses each button; "Next" until it stops. */
function* movesOf(figure) {
  for (const slider of figure.querySelectorAll('input[type=range]'))
    for (let stop = 0; stop <= SLIDER_STOPS; stop++) yield slide(slider, stop / SLIDER_STOPS);
  for (const button of figure.querySelectorAll('button')) {
    do yield button.click();
    while (/^(Previous|Next)$/.test(button.textContent) && button.ariaDisabled !== 'true');
  }
}

export async function flawsOf(figure) {
  await document.fonts.ready;
  const flaws = new Set(flawsNow(figure));
  const sentences = new Set([figure.querySelector('.picture-says')?.textContent]);
  const moves = movesOf(figure);
  while (!moves.next().done) {
    await Promise.resolve();
    for (const flaw of flawsNow(figure)) flaws.add(flaw);
    sentences.add(figure.querySelector('.picture-says')?.textContent);
    if (figure.getAnimations({ subtree: true }).length > 0) flaws.add('It moves under reduced motion');
  }
  if (figure.querySelector('.picture-controls') && sentences.size === 1)
    flaws.add('It has controls, but no sentence that changes');
  return [...flaws];
}
