import { describe, expect, it } from 'vitest';
import { UserError } from '../../common/errors.ts';
import { formatFault, parseFault } from './fault.ts';

describe('the notation for a fault', () => {
  it.each([
    ['skip@i:0', 'skip@i:0'],
    [' Skip @ C:12 ', 'skip@c:12'],
    ['flip:R3:31@i:7', 'flip:r3:31@i:7'],
    ['zero:r13@i:7', 'zero:sp@i:7'],
    ['zero:ip@i:7', 'zero:r12@i:7'],
    ['set:flags:z@i:7', 'set:flags:30@i:7'],
    ['random:insn@i:7', 'random:insn@i:7'],
    ['clear:536870912:8@i:7', 'clear:0x20000000:8@i:7'],
    ['flip:State+0x10:0@i:7', 'flip:State+16:0@i:7'],
    ['flip:point/32:255@i:7', 'flip:point+0/32:255@i:7'],
  ])('reads %j as %s', (text, canonical) => {
    expect(formatFault(parseFault(text))).toBe(canonical);
    expect(parseFault(canonical)).toEqual(parseFault(text));
  });

  it.each([
    ['skip', /must end in @i:N/],
    ['skip@12', /must end in @i:N/],
    ['skip@i:-1', /must end in @i:N/],
    ['skip@i:1.5', /must end in @i:N/],
    ['melt@i:1', /no kind of fault/],
    ['skip:r0@i:1', /no kind of fault/],
    ['flip:r0@i:1', /flip:PLACE:BIT/],
    ['zero:r0:1@i:1', /zero:PLACE/],
    ['flip:r0:32@i:1', /from 0 to 31/],
    ['flip:byte/1:8@i:1', /from 0 to 7/],
    ['flip:flags:3@i:1', /N, Z, C, V or Q/],
    ['zero:a-1@i:1', /no place/],
    ['zero:0x100000000@i:1', /no place/],
    ['zero:a/9999@i:1', /from 1 to 256 bytes/],
  ])('refuses %s', (text, message) => {
    expect(() => parseFault(text)).toThrow(UserError);
    expect(() => parseFault(text)).toThrow(message);
  });
});
