// The switches against faults that both curves have, as wasm/crypto/ecc/alarm.h and counter.h take them.

type Switches = Record<string, string>;

/** The switches' values, in the order of the C's enums. */
const COUNTERS = ['false', 'true', 'weight', 'index'];
const POLICIES = ['carry-on', 'stop', 'erase', 'recompute'];
const VERIFY_WORDS: Record<string, number> = { ends: 1000, random: 1001 };

export const PROTECTION_RANGES = { verifyEvery: { least: 0, most: 512 } };

/** `usual` is the default of `verifyEvery`. */
export function protectionSwitches(usual: '0' | '1'): Record<string, string[]> {
  return {
    verifyEvery: [...new Set([usual, '0', '1', '4', '16', '64', ...Object.keys(VERIFY_WORDS)])],
    counter: COUNTERS,
    onAlarm: POLICIES,
  };
}

/** These come before the call that installs the key, which computes the counter's reference. */
export function protectionCalls({
  verifyEvery = '0',
  counter = 'false',
  onAlarm = 'carry-on',
}: Switches): string[] {
  return [
    `alarm_configure(${VERIFY_WORDS[verifyEvery] ?? verifyEvery}, ${POLICIES.indexOf(onAlarm)})`,
    `counter_configure(${COUNTERS.indexOf(counter)})`,
  ];
}

/** Random numbers serve for the counter's noise, the times of checks, or the scalar to carry on with. */
export function protectionsNeedRandom({
  verifyEvery = '0',
  counter = 'false',
  onAlarm = 'carry-on',
}: Switches): boolean {
  const checks = verifyEvery !== '0' || counter !== 'false';
  return counter === 'true' || verifyEvery === 'random' || (checks && onAlarm === 'carry-on');
}

export const PROTECTION_FIELDS = {
  verifyEvery: {
    label: 'Check the point',
    words: {
      0: 'never',
      1: 'at every step',
      4: 'every 4 steps',
      16: 'every 16 steps',
      64: 'every 64 steps',
      ends: 'at both ends',
      random: 'at random steps',
    },
  },
  counter: {
    label: 'Iteration counter',
    words: {
      false: 'none',
      true: 'sums the places of all bits',
      weight: 'counts the ones',
      index: 'sums the places of the ones',
    },
  },
  onAlarm: {
    label: 'After an alarm',
    words: { 'carry-on': 'carry on', stop: 'stop', erase: 'erase the key', recompute: 'start again' },
  },
};

export const PROTECTION_WORDS = {
  'verifyEvery=0': 'no verification',
  'verifyEvery=1': 'verified at every step',
  'verifyEvery=ends': 'verified at both ends',
  'verifyEvery=random': 'verified at random',
  verifyEvery: 'verified every # steps',
  'counter=true': 'iteration counter',
  'counter=weight': 'counter of ones',
  'counter=index': 'branching counter',
  'onAlarm=stop': 'an alarm stops it',
  'onAlarm=erase': 'an alarm erases the key',
  'onAlarm=recompute': 'an alarm restarts it',
};
