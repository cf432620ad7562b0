// A clicker cannot scroll, so the slides do that for it. A step's pictures and code stand below its bench.

/** A slide that is only this much too tall has nothing below but its margin. */
const SLACK_PIXELS = 60;

const isMoreBelow = (): boolean =>
  scrollY + innerHeight < document.documentElement.scrollHeight - SLACK_PIXELS;

function nextFigure(): Element | undefined {
  if (!isMoreBelow()) return undefined;
  return [...document.querySelectorAll('.slide-figures figure')].find(
    (figure) => figure.getBoundingClientRect().top > SLACK_PIXELS,
  );
}

/** It stops at the top of a figure, rather than cut that in two. False if the slide has no more. */
export function scrollOnward(): boolean {
  if (!isMoreBelow()) return false;
  const figure = nextFigure();
  if (figure && figure.getBoundingClientRect().top <= innerHeight + SLACK_PIXELS) figure.scrollIntoView();
  else scrollBy(0, 0.8 * innerHeight);
  return true;
}

/** After the last one comes the bench again. */
export function showNextFigure(): void {
  const figure = nextFigure();
  if (figure) figure.scrollIntoView();
  else scrollTo(0, 0);
}
