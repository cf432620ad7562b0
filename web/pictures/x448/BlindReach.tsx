import { type ReactNode, useState } from 'react';
import { Box, Brace, Figure, Label, Slider, Toned } from '../kit/index.ts';

const KEY_BITS = 448;
/** Of d, where the curve has 2^448 − d points. */
const SHORTFALL_BITS = 226;
const SCALE = 0.44;
const RIGHT = 316;

/** The lowest bit is on the right. */
const placeOf = (bit: number): number => RIGHT - SCALE * bit;

export default function BlindReach(): ReactNode {
  const [blind, setBlind] = useState(64);
  const covered = Math.min(KEY_BITS, blind + SHORTFALL_BITS);
  const bare = KEY_BITS - covered;
  const keyLeft = placeOf(KEY_BITS);
  return (
    <Figure
      kind="worked"
      height={104}
      description={`A blinded scalar as a bar. Its top ${blind} bits are the blind. Then come ${bare} bits of the key, unchanged. The lowest ${covered} bits are mixed with the blind.`}
      caption="The blinded scalar k + rn. The ladder reads it from left to right."
      controls={
        <Slider
          label="Blind"
          value={blind}
          least={32}
          most={256}
          step={32}
          shown={`${blind} bits`}
          onChange={setBlind}
        />
      }
      says={
        bare > 0 ? (
          <>
            A blind of {blind} bits leaves about <Toned tone="second">{bare} key bits</Toned> the same in
            every call.
          </>
        ) : (
          <>
            A blind of {blind} bits covers the whole key, and adds about {blind} steps to the ladder.
          </>
        )
      }
    >
      <Label x={placeOf(KEY_BITS / 2)} y={9} look="note">
        the 448 places of the key
      </Label>
      <Brace from={[keyLeft, 30]} to={[RIGHT, 30]} />
      <Box x={placeOf(KEY_BITS + blind)} y={36} width={SCALE * blind - 1} tone="first" />
      <Label x={placeOf(KEY_BITS + blind / 2)} y={50}>
        r
      </Label>
      {bare > 0 && (
        <>
          <Box x={keyLeft} y={36} width={SCALE * bare - 1} tone="second" solid />
          <Label x={placeOf(covered + bare / 2)} y={84} tone="second">
            {`${bare} bits\nunchanged`}
          </Label>
        </>
      )}
      <Box x={placeOf(covered)} y={36} width={SCALE * covered} tone="first">
        mixed with r
      </Box>
      <Label x={placeOf(covered / 2)} y={76} tone="first">
        {`${covered} bits`}
      </Label>
    </Figure>
  );
}
