import { expect, it } from 'vitest';
import { fromHex, toHex } from '../common/hex.ts';
import { expectedOutput, someG1 } from '../lab/testing/bn.ts';
import { expectMistake, workspace } from './testing/command.ts';

const { leaklab, json } = workspace();
const key = someG1('key').serialize();

it('tags a typed message as mcl does', () => {
  expect(json(`run mac/shared --key ${toHex(key)} --input 616263`).output).toBe(
    toHex(expectedOutput('mac', key, fromHex('616263'))),
  );
});

it('recovers the key from a default capture alone, and forges a tag that mcl gives', { tags: 'long' }, () => {
  json(`capture mac/plain --seed 1 --key ${toHex(key)} --out mac.npz`);
  const { forgery, ...found } = json('attack pairing-cpa mac.npz');
  expect(found).toMatchObject({ key: toHex(key), confirmed: true });
  expect(forgery.tag).toBe(toHex(expectedOutput('mac', key, new TextEncoder().encode(forgery.message))));
  expectMistake(leaklab('attack pairing-cpa mac.npz --rollback true'), /needs a device/);
  expectMistake(leaklab('attack verify-leak mac.npz'), /needs a device/);
  expectMistake(leaklab('attack keygen-spa mac.npz'), /needs one of kem\/keygen/);
});

it('plays the game', () => {
  expect(json('game kem/plain --lambda 51')).toMatchObject({ success: true, queries: 5 });
  expect(leaklab('game mac/shared').stdout).toMatch(/^Lost\. 16 queries/);
  expectMistake(leaklab('game aes/plain'), /MAC or one of the KEMs/);
  expectMistake(leaklab('game mac/plain --lambda 256'), /from 0 to 255/);
});
