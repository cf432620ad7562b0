// How a device's title names the switches that were changed.

/** By NAME=VALUE; or by NAME alone, with # for the value. */
const WORDS: Partial<Record<string, string>> = {
  'masks=per-round': 'masks for each round',
  'masks=per-byte': 'masks for each byte',
  blocks: '# blocks',
  coordinates: '# coordinates',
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
  blindScalar: 'blinded scalar',
  blindPoint: 'blinded point',
  randomizePoint: 'random point',
  blindBits: '#-bit blind',
  flowCounter: 'flow counter',
  maskedSwap: 'masked swap',
  'field=c': 'in plain C',
  'sampler=try-increment': 'try and increment',
  'sampler=random-scalar': 'random scalar',
  'sampler=fouque-tibouchi': 'Fouque–Tibouchi encoding',
  'sampler=random-x': 'random x',
  blindSampler: 'blinded sampler',
  randomizeLoop: 'random loop',
  reuseGarbling: 'garbling reused',
  'holdOff=none': 'no hold-off',
  'holdOff=per-output': 'hold-off for each output',
  'cacheRegisters=false': 'no caching in registers',
  baseline: 'baseline circuit',
  version: '# version',
};

/** `value` is not the switch's default. One that has no words here goes by its name and value. */
export function describeSwitch(name: string, value: string): string {
  return (WORDS[`${name}=${value}`] ?? WORDS[name] ?? `${name} #`).replace('#', value);
}
