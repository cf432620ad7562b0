import { type ReactNode, useState } from 'react';
import { itemAt, upTo } from '../../../common/arrays.ts';
import { Box, Choice, Figure, Group, Label, Row, Sign, Wire } from '../kit/index.ts';

/** The first share of WalkingShares, call by call. */
const SHARES = [17, 75, 6, 51];
const CALLS = 3;
const ROW = 50;

export default function PowerCuts(): ReactNode {
  const [isCut, setCut] = useState(true);
  return (
    <Figure
      kind="worked"
      height={154}
      description={
        isCut
          ? 'Three calls. Each pairs the stored share 17, and loses its power before it can store a new share.'
          : 'Three calls. Each pairs the stored share, refreshes it and stores the new one: 17, then 75, then 6.'
      }
      caption="Three calls, with only the first share shown. Time runs to the right."
      controls={
        <Choice
          label="Power"
          value={isCut}
          onChange={setCut}
          options={[
            [false, 'Stays on'],
            [true, 'Is cut'],
          ]}
        />
      }
      says={
        isCut
          ? 'No new share is ever stored. Every trace is of the share 17, so the leaks add up again.'
          : 'Each call stores a new share. The traces are of 17, 75 and 6, so the leaks do not add up.'
      }
    >
      <Label x={23} y={8} look="note">
        stored
      </Label>
      <Label x={100} y={8} look="note" tone="second">
        measured
      </Label>
      {upTo(CALLS).map((call) => {
        const share = itemAt(SHARES, isCut ? 0 : call);
        const tone = isCut ? 'faint' : 'plain';
        return (
          <Group key={call} at={[1, 22 + call * ROW]}>
            <Box x={0} y={0} width={44} tone="first" look="heading">
              {share}
            </Box>
            <Wire
              points={[
                [46, 14],
                [60, 14],
              ]}
              arrow
            />
            <Box x={63} y={0} width={72} tone="second" solid>
              pair {share}
            </Box>
            {isCut && <Sign at={[150, 14]} name="fault" tone="second" />}
            {!isCut && (
              <Wire
                points={[
                  [138, 14],
                  [162, 14],
                ]}
                arrow
              />
            )}
            <Row
              x={165}
              y={0}
              pitch={77}
              height={28}
              blocks={[
                { text: 'refresh', tone },
                { text: isCut ? 'store' : `store ${itemAt(SHARES, call + 1)}`, tone },
              ]}
            />
            {call < CALLS - 1 && (
              <Wire
                points={
                  isCut
                    ? [
                        [22, 30],
                        [22, 47],
                      ]
                    : [
                        [280, 29],
                        [280, 36],
                        [22, 36],
                        [22, 47],
                      ]
                }
                tone="first"
                arrow
              />
            )}
          </Group>
        );
      })}
    </Figure>
  );
}
