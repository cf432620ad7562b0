import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mergeChanges, mergeCopies } from './merging.ts';

const lesson = (seed, steps) => ({ lesson: 'pin', seed, current: 'one', steps });
const draft = (answer, changedAt) => ({ hints: 0, attempts: 0, passed: false, answer, changedAt });
const passed = (answer, changedAt) => ({ ...draft(answer, changedAt), passed: true });

describe('a backup and the browser’s copy', () => {
  it('show the newer draft, whichever has it, and keep the other', () => {
    const older = lesson(1, { one: draft('old', 10) });
    const newer = lesson(1, { one: draft('new', 20) });
    for (const merged of [mergeCopies(older, newer), mergeCopies(newer, older)])
      expect(merged.steps.one).toMatchObject({ answer: 'new', others: ['old'] });
  });

  it('keep both drafts of version 1, which has no times', () => {
    const { steps } = mergeCopies(lesson(1, { one: draft('here') }), lesson(1, { one: draft('carried') }));
    expect(steps.one).toMatchObject({ answer: 'carried', others: ['here'] });
  });

  it('take the seed of the backup if the lesson was merely opened here', () => {
    const carried = lesson(7, { one: passed('1234') });
    expect(mergeCopies(lesson(1, {}), carried)).toEqual(carried);
  });

  it('keep every answer that is not older than a pass, each shown one with its seed, and settle', () => {
    const step = fc.record({
      answer: fc.constantFrom('a', 'b', 'c'),
      passed: fc.boolean(),
      changedAt: fc.option(fc.nat(3), { nil: undefined }),
      hints: fc.nat(2),
      attempts: fc.nat(2),
    });
    const copy = fc
      .tuple(fc.nat(1), fc.dictionary(fc.constantFrom('one', 'two'), step))
      .map((parts) => lesson(...parts));
    const property = fc.property(copy, copy, (here, restored) => {
      const merged = mergeCopies(here, restored);
      expect(mergeCopies(merged, restored).steps).toEqual(merged.steps);
      for (const [id, kept] of Object.entries(merged.steps)) {
        const given = [here, restored].flatMap(({ seed, steps }) =>
          steps[id] ? { ...steps[id], seed } : [],
        );
        expect(given).toContainEqual(
          expect.objectContaining({ answer: kept.answer, seed: kept.seed ?? merged.seed }),
        );
        expect(kept.passed).toBe(given.some((each) => each.passed));
        for (const { answer, changedAt } of given)
          if (!(kept.passed && changedAt < kept.changedAt))
            expect([kept.answer, ...(kept.others ?? [])]).toContain(answer);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('a tab that saves', () => {
  it('undoes nothing that it did not touch', () => {
    const before = lesson(1, { one: draft('old', 10) });
    const stored = lesson(2, { one: draft('from another tab', 20) });
    const after = lesson(1, { ...before.steps, two: draft('mine') });
    expect(mergeChanges(stored, before, after, 30)).toEqual(
      lesson(2, { ...stored.steps, two: { ...draft('mine', 30), seed: 1 } }),
    );
  });

  it('gives a new key to one step, and to no other', () => {
    const before = lesson(1, { one: passed('1234', 10), two: draft('code', 20) });
    const after = lesson(1, { ...before.steps, two: { ...before.steps.two, seed: 2 } });
    expect(mergeChanges(before, before, after, 30)).toEqual(after);
  });
});

describe('code that a student writes', () => {
  const typed = (written, rest) =>
    lesson(1, { one: { hints: 0, attempts: 0, passed: false, written, ...rest } });
  const textsOf = ({ draft, passing, earlier = [] }) => [draft, passing, ...earlier].filter(Boolean);

  it('is not piled up key by key, and outlives another tab’s typing', () => {
    const start = typed({ draft: 'a' });
    const first = mergeChanges(start, start, typed({ draft: 'ab' }), 10);
    expect(first.steps.one.written).toEqual({ draft: 'ab', changedAt: 10 });
    const second = mergeChanges(first, start, typed({ draft: 'ax' }), 20);
    const third = mergeChanges(second, typed({ draft: 'ax' }), typed({ draft: 'axy' }), 30);
    expect(third.steps.one.written).toEqual({ draft: 'axy', earlier: ['ab'], changedAt: 30 });
  });

  it('is left alone by a stale tab that asks for a hint', () => {
    const stored = typed({ draft: 'new', changedAt: 10 });
    const merged = mergeChanges(stored, typed({ draft: 'old' }), typed({ draft: 'old' }, { hints: 1 }), 20);
    expect(merged.steps.one).toMatchObject({ hints: 1, written: { draft: 'new', changedAt: 10 } });
  });

  it('is kept when another tab has passed the step', () => {
    const stored = typed({ draft: 'good', passing: 'good' }, { passed: true });
    expect(mergeChanges(stored, lesson(1, {}), typed({ draft: 'mine' }), 20).steps.one).toMatchObject({
      passed: true,
      written: { draft: 'mine', passing: 'good', earlier: ['good'] },
    });
  });

  it.each([undefined, 5])(
    'keeps an option that was chosen at the time %s, when it was a question',
    (time) => {
      const question = lesson(1, { one: passed('all', time) });
      const code = typed({ draft: 'code', passing: 'code' }, { passed: true, changedAt: 10 });
      for (const merged of [mergeCopies(question, code), mergeCopies(code, question)])
        expect(merged.steps.one).toMatchObject({ passed: true, answer: 'all', written: { draft: 'code' } });
    },
  );

  it('loses no text to a backup, and settles', () => {
    const text = fc.constantFrom('a', 'b', 'c', 'd', 'e');
    const written = fc.record(
      { draft: text, passing: text, earlier: fc.uniqueArray(text), changedAt: fc.nat(2) },
      { requiredKeys: ['draft'] },
    );
    const copy = fc.tuple(written, fc.record({ passed: fc.boolean() })).map((parts) => typed(...parts));
    const property = fc.property(copy, copy, (here, restored) => {
      const merged = mergeCopies(here, restored);
      const given = [here, restored].flatMap(({ steps }) => textsOf(steps.one.written));
      expect(new Set(textsOf(merged.steps.one.written))).toEqual(new Set(given));
      expect(mergeCopies(merged, restored)).toEqual(merged);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
