import { type ReactNode, useState } from 'react';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { SettingError } from '../../common/validation.ts';
import { MODELS } from '../../emulator/tracing/models.ts';
import { isAttack } from '../../lab/core/analysis.ts';
import type { Device, Part } from '../../lab/core/device.ts';
import { isFirmware, isOwn, type Setup } from '../../lab/core/setup.ts';
import { ANALYSES, analysisFor } from '../../lab/running/analyses.ts';
import { ownAttack } from '../../lab/running/scripting/analysis.ts';
import { deviceOf } from '../../lab/running/setups.ts';
import { ChoiceField, Problem, TextField } from '../ui/fields.tsx';
import { readCount, readNumber } from '../ui/number.ts';
import { freshSeed } from '../ui/seed.ts';
import { suitsAll, withAnalysis, withFaults, withOption } from './changes.ts';
import { CoreField } from './CoreField.tsx';
import { useImage } from './firmware/useImage.ts';
import { Fold } from './Fold.tsx';
import { OptionFields } from './OptionFields.tsx';
import { StepFields } from './PreparationFields.tsx';
import {
  describeCores,
  describeFaults,
  describeOptions,
  describeSecrets,
  describeSteps,
  MODEL_CHOICES,
  optionsOf,
} from './wording.ts';

export interface Props {
  setup: Setup;
  onChange: (setup: Setup) => void;
}

/** Spaces may stand inside a fault, so a list is split only after a number, and at commas. */
const BETWEEN_FAULTS = /\s*[,;][\s,;]*|(?<=@\s*[ic]\s*:\s*\d+)\s+/i;

const NUMBER_NAMES: Partial<Record<string, string>> = {
  faultJitter: 'timing error',
  faultSuccess: 'share that lands',
};

/** An error that names a setting as its field does. */
export function inWordsOfFields(error: unknown): unknown {
  if (!(error instanceof SettingError)) return error;
  const name = NUMBER_NAMES[error.setting];
  return name ? new UserError(`The ${name} ${error.complaint}.`) : error;
}

/** A link's switches may be ones that the device does not have. The bench says so. */
function windowsOf(device: Device, given: Record<string, string>): Partial<Record<Part, string>> {
  const switches = Object.entries(device.switches).map(
    ([name, values]) => [name, values.find((value) => value === given[name]) ?? values[0] ?? ''] as const,
  );
  return device.windows?.(Object.fromEntries(switches)) ?? {};
}

interface SettingsProps extends Props {
  place: string;
  /** The page has a field of its own for the attack or test. */
  isAnalysisChosen?: boolean;
  /** The page has no field of its own for the core. */
  hasCoreField?: boolean;
}

/** Everything in a set-up but its devices and its typed prediction. Its devices and its analysis must exist. */
export function Settings({
  place,
  setup,
  onChange,
  isAnalysisChosen,
  hasCoreField,
}: SettingsProps): ReactNode {
  const [error, setError] = useState<unknown>();
  const analysis = analysisFor(setup);
  const offered = ANALYSES.filter((each) => each.name === setup.analysis || suitsAll(each, setup));
  const isSweep = analysis.name === 'sweep';
  const { faults = [] } = setup;
  const windows = setup.devices.map((entry) => windowsOf(deviceOf(entry), entry.switches));
  const shortWindows = setup.devices.flatMap((entry) => deviceOf(entry).shortWindow ?? []);
  const part = analysis.part && windows.map((each) => each[analysis.part as Part]).find(Boolean);
  const usualWindow =
    part && setup.devices.some(isOwn) ? `${part}; all of your call` : (part ?? 'the whole call');
  const { functions } = useImage(setup.devices.find(isFirmware));

  function number(
    name: 'noise' | 'jitter' | 'traces' | 'seed' | 'faultJitter' | 'faultSuccess',
    label: string,
    placeholder?: string,
  ): ReactNode {
    function commit(text: string): void {
      const isWhole = name !== 'noise' && name !== 'faultSuccess';
      const read = isWhole ? readCount : readNumber;
      const value = text === '' && placeholder ? null : read(text);
      const wanted = isWhole ? 'a whole number, without a point' : 'a number';
      setError(
        value === undefined &&
          new UserError(`The ${NUMBER_NAMES[name] ?? name} must be ${wanted}, and "${text}" is not.`),
      );
      // The glitcher's settings are left out, where the others are null.
      if (value !== undefined)
        onChange({ ...setup, [name]: value ?? (name in NUMBER_NAMES ? undefined : null) });
    }
    return (
      <TextField
        label={label}
        inputMode="decimal"
        value={String(setup[name] ?? '')}
        placeholder={placeholder}
        onCommit={commit}
      />
    );
  }

  const text = (
    name: 'window' | 'key' | 'input',
    label: string,
    placeholder: string,
    suggestions?: string[],
  ): ReactNode => (
    <TextField
      isWide
      {...{ label, placeholder, suggestions }}
      value={setup[name] ?? ''}
      onCommit={(value) => onChange({ ...setup, [name]: value || null })}
    />
  );

  const options = (
    <OptionFields request={setup} onChange={(name, value) => onChange(withOption(setup, name, value))} />
  );
  // A test's options say what is tested. An attack runs well without any.
  const foldsOptions =
    (isAttack(analysis) || analysis.name === ownAttack.name) && optionsOf(setup).length > 0;
  const noise = number('noise', 'Noise (leaked bits)');
  const jitter = setup.jitter ?? MODELS[setup.model].jitter;
  const measurement = [
    hasCoreField && describeCores(setup),
    `${setup.model} model`,
    analysis.takesNoTraces && `noise ${setup.noise}`,
    `records ${setup.window ?? usualWindow}`,
    jitter > 0 && `jitter ${jitter}`,
  ];
  const strikesItself = isSweep || (isAttack(analysis) && analysis.active);

  return (
    <>
      <fieldset>
        <legend>{isAnalysisChosen ? analysis.title : 'What to do to it'}</legend>
        {!isAnalysisChosen && (
          <ChoiceField
            isWide
            label="Attack or test"
            value={setup.analysis}
            choices={offered.map((each) => ({
              value: each.name,
              label: each.title,
              group: isAttack(each) ? 'Attacks' : 'Tools and tests',
            }))}
            onChange={(name) => onChange(withAnalysis(setup, name))}
          />
        )}
        {!foldsOptions && options}
        {analysis.traces !== undefined &&
          number('traces', isSweep ? 'Tries at random' : 'Traces', formatCount(analysis.traces))}
        {!analysis.takesNoTraces && noise}
      </fieldset>
      <div className="folds">
        {foldsOptions && (
          <Fold place={place} title="How it attacks" values={describeOptions(setup)}>
            {options}
          </Fold>
        )}
        <Fold place={place} title="Measurement" values={measurement.filter(Boolean).join(', ')}>
          {hasCoreField && <CoreField setup={setup} onChange={onChange} />}
          <ChoiceField
            isWide
            label="Leakage model"
            title={MODELS[setup.model].summary}
            value={setup.model}
            choices={MODEL_CHOICES}
            onChange={(model) => onChange({ ...setup, model })}
          />
          {text('window', 'Window: a function, or cycles as 100:900', usualWindow, [
            ...new Set([...windows.flatMap(Object.values<string>), ...shortWindows, ...functions]),
            '0:',
          ])}
          {number('jitter', 'Jitter (cycles)', String(MODELS[setup.model].jitter))}
          {analysis.takesNoTraces && noise}
        </Fold>
        {!analysis.active && (
          <Fold place={place} title="Preparation" values={describeSteps(setup.prepare ?? [])}>
            <StepFields
              owner={place}
              steps={setup.prepare ?? []}
              onChange={(steps) => onChange({ ...setup, prepare: steps.length > 0 ? steps : undefined })}
            />
          </Fold>
        )}
        <Fold
          place={place}
          title="Faults"
          values={describeFaults(setup) || (strikesItself ? 'none besides any of its own' : 'none')}
        >
          {(faults.length > 0 || !strikesItself) && (
            <TextField
              isWide
              label="Faults in every call"
              placeholder="such as skip@i:9, flip:r0:7@c:40"
              value={faults.join(', ')}
              onCommit={(list) => onChange(withFaults(setup, list.split(BETWEEN_FAULTS).filter(Boolean)))}
            />
          )}
          {number('faultJitter', 'Timing error (±)', '0')}
          {number('faultSuccess', 'Share that lands', '1')}
        </Fold>
        <Fold place={place} title="Key and input" values={describeSecrets(setup)}>
          {number('seed', 'Seed')}
          <button onClick={() => onChange({ ...setup, seed: freshSeed() })}>New seed</button>
          {text(
            'key',
            setup.devices.every(isOwn) ? 'Key (hex)' : 'Key (hex, or a PIN’s digits)',
            'from the seed',
          )}
          {(analysis.takesInput || setup.input !== null) &&
            text(
              'input',
              'Fixed input',
              setup.analysis === 'trace' ? 'random in each trace' : 'from the seed',
            )}
        </Fold>
      </div>
      <Problem error={error} />
    </>
  );
}
