// Brings the frames of a saved run of version 1 up to what the views draw now.
import type { Frame } from '../analyses.ts';

/** Frames of version 1 lack the fields that are set here, and are otherwise as now. */
export function fromVersion1(frame: Frame): Frame {
  switch (frame.view) {
    case 'guesses':
      return { ...frame, parts: frame.parts.map((part) => ({ ...part, isAboveNoise: part.standsOut })) };
    case 'constancy':
      return {
        ...frame,
        // The check compared calls, so each finding had a witness, and no way by which the secret got there.
        findings: frame.findings.map((finding) => {
          const [secret = 'key'] = finding.dependsOn;
          return { ...finding, witness: secret, way: { from: secret, through: [] } };
        }),
        allowed: [],
        declassified: [],
        unread: [],
        notRun: [],
        hasOnePath: false,
        isCutShort: false,
      };
    case 'faults':
      return {
        ...frame,
        clean: { ...frame.clean, result: [] },
        tries: frame.tries.map((attempt) => ({ ...attempt, result: [] })),
        isReturnAssumed: false,
        nearMiss: null,
        held: [],
      };
    default:
      return frame;
  }
}
