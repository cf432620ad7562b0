// What a trial of the user's C has found so far, stage by stage.
import type { ReactNode } from 'react';
import { countOf, formatCount } from '../../common/format.ts';
import type { Diagnostic } from '../../compiler/diagnostics.ts';
import { isAttack } from '../../lab/core/analysis.ts';
import { fileNameOf } from '../../lab/core/code.ts';
import { findAnalysis } from '../../lab/running/analyses.ts';
import type { Check, Failure, Outcome, Price, Trial } from '../../lab/running/workshop/types.ts';
import './trial.css';

interface Props {
  trial: Trial;
  /** The code or a setting has changed since. */
  isStale?: boolean;
  /** Leaves out a judge's verdict, for a page that shows it elsewhere. */
  hidesVerdict?: boolean;
  /** With this, each place is a button. */
  onShowLine?: (file: string, line: number, column?: number) => void;
}

type Tone = 'good' | 'warn' | 'plain';

const SIGNS: Record<Tone, string> = { good: '✓', warn: '✗', plain: '•' };

const SINGULARS = { traces: 'trace', calls: 'call', tokens: 'token', tries: 'try', glitches: 'glitch' };

const MOST_PLACES = 6;

const DOINGS: Record<Trial['stage'], string> = {
  fetching: 'Fetching Clang, which is needed only once',
  compiling: 'Compiling',
  testing: 'Testing the results',
  checking: 'Attacking and testing',
  done: '',
};

function Stage({ tone, title, children }: { tone: Tone; title: string; children?: ReactNode }): ReactNode {
  return (
    <li className="trial-stage" data-tone={tone}>
      <span aria-hidden>{SIGNS[tone]}</span>
      <div>
        <strong>{title}</strong>
        {children}
      </div>
    </li>
  );
}

type Placed = Pick<Diagnostic, 'file' | 'line' | 'column' | 'message'>;

function Places({ places, onShowLine }: { places: Placed[] } & Pick<Props, 'onShowLine'>): ReactNode {
  if (places.length === 0) return null;
  return (
    <ul className="trial-places">
      {places.slice(0, MOST_PLACES).map(({ file, line, column, message }, index) => {
        const place = file && line && `${fileNameOf(file)}:${line}`;
        return (
          <li key={index}>
            {place && onShowLine ? (
              <button onClick={() => onShowLine(file, line, column)}>{place}</button>
            ) : (
              place && <code>{place}</code>
            )}{' '}
            {message}
          </li>
        );
      })}
      {places.length > MOST_PLACES && <li>And {formatCount(places.length - MOST_PLACES)} more.</li>}
    </ul>
  );
}

function Compiling({ trial: { diagnostics, elf }, onShowLine }: Props): ReactNode {
  if (!elf && diagnostics.length === 0) return null;
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const shown = elf ? diagnostics.filter(({ severity }) => severity === 'warning') : errors;
  const warnings = shown.length > 0 ? `, with ${countOf(shown.length, 'warning')}` : '';
  return (
    <Stage tone={elf ? 'good' : 'warn'} title={elf ? `It compiles${warnings}` : 'It does not compile'}>
      <Places places={shown} onShowLine={onShowLine} />
    </Stage>
  );
}

const FAILURES: Record<Failure['kind'], string> = {
  wrong: 'A result is wrong',
  crash: 'It crashes',
  hang: 'It does not return',
  alarm: 'A false alarm',
  unusable: 'It cannot be called',
};

function titleOfResults({ results, price }: Trial): string {
  if (results?.failure) return FAILURES[results.failure.kind];
  return price?.original === undefined ? 'It runs' : 'The results are right';
}

function FailedCall({ failure }: { failure: Failure }): ReactNode {
  const { key, input, random, expected, got } = failure;
  const rows = Object.entries({ Key: key, Input: input, Random: random, Right: expected, Yours: got });
  return (
    <dl className="trial-call">
      {rows.flatMap(([name, text]) =>
        text === undefined ? [] : [<dt key={name}>{name}</dt>, <dd key={`${name} is`}>{text}</dd>],
      )}
    </dl>
  );
}

function PriceStage({ price: { cycles, original, isOriginalNative } }: { price: Price }): ReactNode {
  const title = `${formatCount(cycles)} modelled cycles`;
  if (original === undefined) return <Stage tone="plain" title={title} />;
  const bars = Object.entries({ Original: original, Yours: cycles });
  return (
    <Stage tone="plain" title={`${title}: ${(cycles / original).toFixed(2)} × the original`}>
      <dl className="trial-price">
        {bars.flatMap(([name, count]) => [
          <dt key={name}>{name}</dt>,
          <dd key={`${name} is`}>
            <span style={{ flexGrow: count / Math.max(cycles, original) }} />
            {formatCount(count)}
          </dd>,
        ])}
      </dl>
      {isOriginalNative && <p>Another compiler built the original, so even unchanged C differs.</p>}
    </Stage>
  );
}

/** An attack breaks a device, and a test finds a leak in it. Neither proves that there is none. */
export function wordFor({ status }: Outcome, { setup }: Check): string {
  const isBreaking = setup.analysis === 'sweep' || isAttack(findAnalysis(setup.analysis));
  const words = {
    running: 'running…',
    broken: isBreaking ? 'broken' : 'leaks',
    holds: isBreaking ? 'not broken' : 'no leak found',
    untested: 'not tested',
    measured: 'measured',
  };
  return words[status];
}

/** What an attack has spent. A protection that does not stop it may still make it dearer. */
function spendingOf({ status, side, isOverruled }: Outcome): string {
  const frame = side.frames.at(-1);
  if (isOverruled || !frame || !('truth' in frame) || (status !== 'broken' && status !== 'holds')) return '';
  const unit = 'spent' in frame ? frame.spent : frame.view === 'timing' ? 'tries' : 'traces';
  return ` with ${formatCount(frame.traces)} ${frame.traces === 1 ? SINGULARS[unit] : unit}`;
}

export function toneOf({ status }: Outcome): Tone {
  if (status === 'holds') return 'good';
  return status === 'broken' || status === 'untested' ? 'warn' : 'plain';
}

function CheckStage({ check, children }: { check: Check; children: ReactNode }): ReactNode {
  const { title, original, edited } = check;
  if (!edited) return null;
  const showsNothing = edited.status === 'holds' && original?.status === 'holds';
  return (
    <Stage
      tone={showsNothing ? 'plain' : toneOf(edited)}
      title={`${title}: ${wordFor(edited, check)}${spendingOf(edited)}`}
    >
      <p>{edited.explanation}</p>
      {original && original.status !== 'measured' && (
        <p className="trial-original">
          The original: <strong>{wordFor(original, check)}</strong>
          {spendingOf(original)}
          {showsNothing && '. So this shows no gain over it.'}
        </p>
      )}
      {children}
    </Stage>
  );
}

function TrialProgress({
  trial: { stage, progress },
  children,
}: {
  trial: Trial;
  children?: ReactNode;
}): ReactNode {
  if (stage === 'done') return null;
  const isMeasured = stage === 'fetching' || stage === 'checking';
  return (
    <div className="field trial-progress">
      <span className="row muted">
        <span>
          {DOINGS[stage]}…{isMeasured && ` ${Math.floor(100 * progress)}%`}
        </span>
        {children}
      </span>
      <progress value={isMeasured ? progress : undefined} aria-label={DOINGS[stage]} />
    </div>
  );
}

/** `children` stand beside the progress, such as a button to cancel. A trial that `isStopped` shows none. */
export function TrialView(props: Props & { isStopped?: boolean; children?: ReactNode }): ReactNode {
  const { trial, isStale = false, hidesVerdict, isStopped, onShowLine, children } = props;
  const { results, price, checks, findings, verdict } = trial;
  const places = <Places places={findings} onShowLine={onShowLine} />;
  const finished = checks.filter(({ edited }) => !isStopped || edited?.status !== 'running');
  return (
    <div className="trial" data-stage={trial.stage} data-stale={isStale}>
      {isStale && (
        <p className="notice">
          The code or a setting has changed since this ran. Run again to test what is there now.
        </p>
      )}
      {verdict && !hidesVerdict && (
        <p className={`notice ${verdict.passes ? 'good' : 'warn'}`}>{verdict.message}</p>
      )}
      <ol className="trial-stages" aria-live="polite">
        <Compiling {...props} />
        {results && (
          <Stage tone={results.isRight ? 'good' : 'warn'} title={titleOfResults(trial)}>
            <p>{results.explanation}</p>
            {results.failure && <FailedCall failure={results.failure} />}
            {results.failure && places}
          </Stage>
        )}
        {price && <PriceStage price={price} />}
        {finished.map((check, index) => (
          <CheckStage key={index} check={check}>
            {index === checks.length - 1 && findings.length > 0 && (
              <>
                {check.original && <p>In yours:</p>}
                {places}
              </>
            )}
          </CheckStage>
        ))}
      </ol>
      {!isStopped && <TrialProgress trial={trial}>{children}</TrialProgress>}
    </div>
  );
}
