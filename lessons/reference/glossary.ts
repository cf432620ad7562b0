// The terms that lessons link to, as in [mask](glossary:masking).

export const GLOSSARY: Record<string, { term: string; definition: string }> = {
  alignment: {
    term: 'Alignment',
    definition:
      'Moving traces in time until the same operation lies at the same sample in all of them. Static alignment shifts a whole trace, and elastic alignment each part of it separately.',
  },
  bus: {
    term: 'Bus',
    definition:
      'A set of wires that carries values between the core and its memory, or within the core. Each wire that changes draws a little current.',
  },
  'centred-product': {
    term: 'Centred product',
    definition:
      'Two samples multiplied together, after each has had its mean over all traces taken away. It shows whether they rise and fall together, as the leaks of two shares do.',
  },
  'conditional-swap': {
    term: 'Conditional swap',
    definition:
      'Exchanging two values, or leaving them, as a secret bit says, with the same instructions either way. It usually works through a mask of all ones or all zeros.',
  },
  'constant-time': {
    term: 'Constant time',
    definition:
      'Code whose branches, addresses and running time do not depend on a secret. It stops timing attacks, but its power can still depend on the values it handles.',
  },
  correlation: {
    term: 'Correlation',
    definition:
      'A number from −1 to 1 that says how well two quantities follow a straight line together. It is 1 if they rise and fall together perfectly, −1 if one falls as the other rises, and near 0 if they are unrelated.',
  },
  cpa: {
    term: 'Correlation power analysis (CPA)',
    definition:
      'An attack that predicts each trace’s leak under every guess at a part of the key. The guess whose predictions correlate best with some sample wins.',
  },
  cycle: {
    term: 'Cycle',
    definition:
      'One tick of the processor’s clock; an instruction takes one or more. LeakLab works out cycles from a model of the core.',
  },
  dfa: {
    term: 'Differential fault analysis (DFA)',
    definition:
      'Finding a key from how a faulted output differs from the correct one. Only a few keys explain the difference.',
  },
  'double-and-add': {
    term: 'Double-and-add',
    definition:
      'A way to multiply a point by a scalar: for each bit from the left, double the running point, and then add the input point if the bit is 1.',
  },
  dpa: {
    term: 'Differential power analysis (DPA)',
    definition:
      'An attack that sorts traces into two piles by one predicted bit, and subtracts the piles’ means. Only the right guess sorts them correctly, so its difference has the highest peak.',
  },
  'dummy-operation': {
    term: 'Dummy operation',
    definition:
      'Work whose result is thrown away. It is done so that a trace looks the same whatever the secret is.',
  },
  fault: {
    term: 'Fault',
    definition: 'A mistake that a chip is made to commit, such as a skipped instruction or a flipped bit.',
  },
  'fault-model': {
    term: 'Fault model',
    definition:
      'What an attacker is assumed to be able to do: which kinds of fault, how many in one call, and how precisely. A protection is judged against one.',
  },
  'flow-counter': {
    term: 'Flow counter',
    definition:
      'A second count of the steps that a loop has really taken. If it is wrong at the end, a fault has cut the loop short, and the device gives no result.',
  },
  'free-xor': {
    term: 'Free XOR',
    definition:
      'A way of garbling in which the two labels of every wire differ by the same secret offset. XORing two input labels then gives the right output label, so an XOR gate needs no table.',
  },
  'garbled-circuit': {
    term: 'Garbled circuit',
    definition:
      'A circuit of AND and XOR gates in which random labels stand for the bits, and each AND is a small encrypted table. Whoever holds one label for each input can compute the output, and learns nothing else.',
  },
  'generic-group': {
    term: 'Generic group model',
    definition:
      'The assumption that an attacker can add, pair and compare points, but learns nothing from the numbers that they are written with. A proof that assumes this says nothing about attacks that use those numbers.',
  },
  'ghost-peak': {
    term: 'Ghost peak',
    definition:
      'A peak for a wrong guess, whose predictions happen to resemble something that the device really handles. Unlike noise, it does not shrink as traces are added.',
  },
  glitch: {
    term: 'Glitch',
    definition:
      'A very short disturbance of a chip’s supply or clock, meant to cause a fault. A laser or a magnetic pulse can do the same to a small part of it.',
  },
  guess: {
    term: 'Guess',
    definition:
      'One candidate for a small part of the key, usually one of the 256 values of a byte. An attack scores every guess.',
  },
  'hamming-distance': {
    term: 'Hamming distance',
    definition:
      'The number of bits in which two values differ, which is the Hamming weight of their XOR. It counts the bits that flip when one overwrites the other.',
  },
  'hamming-weight': {
    term: 'Hamming weight',
    definition: 'The number of bits in a value that are 1. The byte 00001011 has weight 3.',
  },
  hiding: {
    term: 'Hiding',
    definition:
      'Any protection that makes a leak harder to see, by adding noise or moving it in time. The leak is still there, so an attack needs more traces but can still succeed.',
  },
  'hold-off': {
    term: 'Hold-off',
    definition:
      'What keeps every output of a one-time program unreadable until all of its inputs have been chosen. Reading an output needs a secret, and each one-time memory gives one share of that secret.',
  },
  'intermediate-value': {
    term: 'Intermediate value',
    definition:
      'A value that exists only partway through a computation. A useful one depends on known data and on a part of the key small enough to guess.',
  },
  'invalid-curve': {
    term: 'Invalid curve',
    definition:
      'A weak curve on which a device is made to compute in place of its own, by a chosen input or a fault. It has points with only a few multiples, and each of those gives away a remainder of the key.',
  },
  'iteration-counter': {
    term: 'Iteration counter',
    definition:
      'A checksum of the key bits that a loop really used, each weighted by its position. It catches faults in the key, which leave every point on the curve.',
  },
  'jacobi-symbol': {
    term: 'Jacobi symbol',
    definition:
      'A test of whether a number is a square, modulo a prime. It halves, swaps and subtracts two numbers, in an order that depends on the number being tested.',
  },
  jitter: {
    term: 'Jitter',
    definition:
      'A random shift in time between one trace and the next. It spreads one operation’s leak over several samples, and so weakens it at each.',
  },
  kem: {
    term: 'Key encapsulation (KEM)',
    definition:
      'A way to agree on a random session key. The sender uses the receiver’s public key to make a session key and a ciphertext. The receiver’s secret key turns the ciphertext into the same session key, which is called decapsulating.',
  },
  label: {
    term: 'Label',
    definition:
      'Sixteen random bytes that stand for one value of one wire in a garbled circuit. Its lowest bit is its colour, which picks a table’s row and says nothing of the value.',
  },
  ladder: {
    term: 'Montgomery ladder',
    definition:
      'A way to multiply a point by a scalar that keeps two neighbouring multiples. For every bit it adds them and doubles one, so that all steps look alike.',
  },
  'leakage-function': {
    term: 'Leakage function',
    definition:
      'What stands for a side channel in a proof. The attacker chooses any function of the data that the device is working on, and is told its result, which may have at most λ bits.',
  },
  'leakage-model': {
    term: 'Leakage model',
    definition:
      'A rule for how the values that a device handles turn into power. The emulator uses one to make traces, and an attacker assumes one to predict them.',
  },
  limb: {
    term: 'Limb',
    definition:
      'One word of a number that is too long for a register. A 448-bit number is 14 limbs of 32 bits.',
  },
  'low-order': {
    term: 'Point of low order',
    definition:
      'A point whose multiples repeat after a few steps. On the curves of X25519 and X448, x = 1 and x = −1 have order 4, and x = 0 has order 2.',
  },
  mac: {
    term: 'Message authentication code (MAC)',
    definition:
      'A way to show that a message is genuine. The message is sent with a tag, a check value that only a holder of the key can compute. To forge is to find the tag of a message that the device never tagged.',
  },
  masking: {
    term: 'Masking',
    definition:
      'A protection that mixes each secret value with a fresh random one, the mask. Done well, no single value that the device handles depends on the secret.',
  },
  'miller-loop': {
    term: 'Miller’s loop',
    definition:
      'The first part of a pairing. It multiplies the known point by a public number, using double-and-add. Each doubling or addition draws a line, and the loop puts the secret point into that line’s equation.',
  },
  'min-entropy': {
    term: 'Min-entropy',
    definition:
      'How hard a secret is to guess at the first try: n bits, if the best guess is right once in 2ⁿ. A leak with k possible values takes at most log₂ k bits of it, on average.',
  },
  noise: {
    term: 'Noise',
    definition:
      'The part of a sample that has nothing to do with what you are looking for. LeakLab adds a random error to every sample. The noise setting is its typical size (its standard deviation), in leaked bits.',
  },
  'noise-band': {
    term: 'Noise band',
    definition:
      'The range of scores that chance alone can explain, given how many guesses and samples were tried. It narrows as traces are added.',
  },
  'one-time-memory': {
    term: 'One-time memory',
    definition:
      'A small tamper-proof device that holds two labels. It gives out the one that is asked for, and after that nothing.',
  },
  'only-computation-leaks': {
    term: 'Only computation leaks',
    definition:
      'The assumption that data leaks only while it is being worked on. A call in two halves, each with its own share, then never leaks about both shares at once.',
  },
  'operand-caching': {
    term: 'Operand caching',
    definition:
      'An order for the products of a long multiplication that keeps a few limbs of one number in registers while the other number passes them, so that few limbs are loaded twice.',
  },
  pairing: {
    term: 'Pairing',
    definition:
      'A function e that takes two curve points and gives a number. Adding points multiplies the results: e(S + S′, Q) = e(S, Q) × e(S′, Q). The same holds for the second point.',
  },
  'point-of-interest': {
    term: 'Point of interest',
    definition:
      'A sample that depends strongly on the value under attack. Keeping only a few such samples makes an attack cheaper and less noisy.',
  },
  'point-randomisation': {
    term: 'Point randomisation',
    definition:
      'Multiplying all the projective coordinates of a point by one fresh random number. The point stays the same, but the numbers that stand for it cannot be predicted.',
  },
  'point-verification': {
    term: 'Point verification',
    definition:
      'Putting a point into its curve’s equation. A point that was chosen off the curve, or spoilt by a fault, almost never fits.',
  },
  profiling: {
    term: 'Profiling',
    definition:
      'Learning how a device leaks from a copy of it whose key you chose. What you learn is then used against the device whose key you want.',
  },
  'projective-coordinates': {
    term: 'Projective coordinates',
    definition:
      'Three numbers (X, Y, Z) that stand for the point (X/Z, Y/Z). They put off the slow division to the end, and give each point many forms.',
  },
  'public-key': {
    term: 'Public key',
    definition:
      'A curve’s standard base point times the secret scalar. Anyone may have it, so an attacker can check a guess at the whole scalar against it.',
  },
  rank: {
    term: 'Rank',
    definition:
      'The true key’s place in an attack’s list of guesses, where 1 is best. Only someone who knows the key can work it out, so it judges an attack and is no part of one.',
  },
  redundancy: {
    term: 'Redundancy',
    definition:
      'Computing or storing something more than once, so that a fault in one copy shows as a disagreement.',
  },
  refresh: {
    term: 'Refresh',
    definition:
      'Adding a random point, the step, to one share of a key, and subtracting it from the other. Their sum is still the key, but each share is new.',
  },
  register: {
    term: 'Register',
    definition: 'One of the few storage places inside the core, each of 32 bits, on which instructions work.',
  },
  rollback: {
    term: 'Rollback',
    definition:
      'Making a device start again from an old state, for instance by cutting its power before it has stored the new one.',
  },
  'round-key': {
    term: 'Round key',
    definition:
      'Sixteen bytes that AES mixes into its state between rounds. AES-128 derives eleven from its key, and any one of them gives the key back.',
  },
  's-box': {
    term: 'S-box',
    definition:
      'The fixed table with which AES replaces each byte by another. It has 256 entries, and is public. Inputs that differ in only one bit give quite different outputs.',
  },
  'safe-error': {
    term: 'Safe error',
    definition:
      'A fault that does no harm for one value of a secret, and does for the other. The attacker learns the secret just by seeing whether the output changed.',
  },
  sample: {
    term: 'Sample',
    definition: 'One number in a trace. In LeakLab, it is the power drawn in one modelled cycle.',
  },
  scalar: {
    term: 'Scalar',
    definition:
      'The number k by which a point P of an elliptic curve is multiplied. The result, written kP or [k]P, is the sum of k copies of P. The scalar is usually the secret key.',
  },
  'scalar-blinding': {
    term: 'Scalar blinding',
    definition:
      'Using k + rn in place of the secret scalar k, where r is random and n is the number of points on the curve. The result stays the same, but the bits that the device works through differ in every call.',
  },
  'second-order': {
    term: 'Second order',
    definition:
      'Using two leaks together, or one sample’s variance, in place of one sample’s mean. This can see through a masking with two shares, at a cost in traces.',
  },
  seed: {
    term: 'Seed',
    definition:
      'The number that decides everything random in an experiment: the key, the inputs, the masks and the noise. The same set-up and seed always give the same traces.',
  },
  share: {
    term: 'Share',
    definition:
      'One of the pieces into which masking splits a secret, such as the mask and the masked value. All of them together give the secret, and any fewer say nothing of it.',
  },
  shuffling: {
    term: 'Shuffling',
    definition:
      'Doing independent operations in a fresh random order each time. A given byte is then at a given sample in only some of the traces.',
  },
  'side-channel': {
    term: 'Side channel',
    definition:
      'Something that a device gives away as it computes, besides its output: its running time, its power or its radiation.',
  },
  snr: {
    term: 'Signal-to-noise ratio (SNR)',
    definition:
      'At one sample, the variance that a chosen value explains, divided by the variance that is left. It shows where that value leaks, and how strongly.',
  },
  spa: {
    term: 'Simple power analysis (SPA)',
    definition:
      'Reading a secret straight from the shape of one trace, or a few. It works when the secret decides which operations run.',
  },
  stub: {
    term: 'Stub',
    definition:
      'A stand-in for hardware that the emulator lacks: a function that returns at once, or a register that always reads the same.',
  },
  'success-rate': {
    term: 'Success rate',
    definition:
      'The fraction of repeated attacks, each on fresh traces, that find the key with a given number of traces.',
  },
  't-test': {
    term: 'Welch’s t-test',
    definition:
      'A test of whether two groups have different means. Its t is the difference between their means, divided by the size of difference that chance would typically give.',
  },
  template: {
    term: 'Template',
    definition:
      'A description, learnt by profiling, of how traces look when the device handles one particular value. A template attack asks which guess makes the observed traces most likely.',
  },
  'timing-attack': {
    term: 'Timing attack',
    definition: 'An attack that learns a secret from how long a device takes to answer.',
  },
  trace: {
    term: 'Trace',
    definition:
      'A recording of the power that a device drew while it ran once, such as for one encryption. It is a list of numbers, called samples, in order of time.',
  },
  tvla: {
    term: 'Test vector leakage assessment (TVLA)',
    definition:
      'A t-test, at every sample, between traces of one fixed input and traces of random inputs. It can show that a device leaks, but neither finds the key nor proves that a device is safe.',
  },
  twist: {
    term: 'Twist',
    definition:
      'A second curve, which has a point for every x that the first curve has none for. A ladder that uses only x computes on either curve, and cannot tell which.',
  },
  window: {
    term: 'Window',
    definition:
      'The part of a call that is recorded, given as a function’s name or a range of cycles. An attack cannot see a leak outside it.',
  },
};
