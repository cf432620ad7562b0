import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { LESSONS } from '../course.ts';
import { guideOf } from './guides.ts';
import { decodePlaylist, SAMPLE_PLAYLIST, slideOf } from './playlist.ts';

// Lecturers hold playlists like this one. It must open in every release.
const PLAYLIST_V1 = 'v1/dpa-and-cpa.model,link.v1-eyJkZXZpY2VzIjpbImFlcy9wbGFpbiJdfQ7e109bfb,saved.0a1b';

it.each([PLAYLIST_V1, `${PLAYLIST_V1.replaceAll(',', '%2C')}).`, `${PLAYLIST_V1}?from=mail`])(
  '%s opens',
  (text) => {
    expect(decodePlaylist(text).map(slideOf)).toMatchObject([
      { kind: 'step', step: { title: 'Write the model' } },
      { kind: 'link', setup: { devices: [{ name: 'aes/plain' }] } },
      { kind: 'saved', id: '0a1b' },
    ]);
  },
);

it('a newer playlist, a long one and an unknown step are explained', () => {
  expect(() => decodePlaylist('v2/a.b')).toThrow(/newer LeakLab/);
  expect(() => decodePlaylist(`v1/${'a.b,'.repeat(201)}`)).toThrow(/at most 200/);
  expect(() => slideOf('dpa-and-cpa.nothing')).toThrow(/no step "dpa-and-cpa.nothing"/);
});

it('every lesson has a guide, with several mistakes', () => {
  expect(LESSONS.filter((lesson) => !(guideOf(lesson)?.mistakes.length > 1)).map(({ name }) => name)).toEqual(
    [],
  );
});

it('the plans show only steps that exist, none of them full-size, and their minutes add up', () => {
  const text = readFileSync('lessons/teaching/plans.mdx', 'utf8');
  const slides = [...text.matchAll(/#\/present\/(.*?)\)/g)].flatMap(([, list]) =>
    decodePlaylist(list).map(slideOf),
  );
  expect([slides.length > 20, slides.filter(({ step }) => step.fullSize)]).toEqual([true, []]);
  const minutes = text
    .split(/^## /m)
    .slice(1, 3)
    .map((plan) => [...plan.matchAll(/^\| (\d+) /gm)].reduce((sum, [, each]) => sum + Number(each), 0));
  expect(minutes).toEqual([10, 90]);
});

it('has a sample playlist whose slides are all steps of the course', () => {
  expect(SAMPLE_PLAYLIST.map((item) => slideOf(item).kind)).toEqual(Array(4).fill('step'));
});
