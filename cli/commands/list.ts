import type { Command } from 'commander';
import { MODELS } from '../../emulator/tracing/models.ts';
import { ATTACKS, DEVICES } from '../../lab/catalogue.ts';
import { LESSONS } from '../../lessons/course.ts';
import { report, table } from '../support/report.ts';

function section(title: string, items: { name: string; summary: string; choices?: string[] }[]): string {
  const rows = items.flatMap(({ name, summary, choices = [] }) => [
    [name, summary],
    ...choices.map((choice) => ['', choice]),
  ]);
  return `${title}\n${table(rows, '  ')}`;
}

function describeSwitch(name: string, values: string[], range?: { least: number; most: number }): string {
  const others = range ? `, or any number from ${range.least} to ${range.most}` : '';
  return `--set ${name}=${values.join('|')}${others}`;
}

function list({ json }: { json?: boolean }): void {
  const devices = DEVICES.map(({ name, summary, cpu, switches, ranges = {} }) => ({
    name,
    summary,
    cpu,
    switches,
    ranges,
  }));
  const attacks = ATTACKS.map(({ name, summary, options }) => ({
    name,
    summary,
    options: Object.fromEntries(
      Object.entries(options).map(([option, { values, help }]) => [option, { values, help }]),
    ),
  }));
  const models = Object.entries(MODELS).map(([name, { summary }]) => ({ name, summary }));
  const lessons = LESSONS.map(({ name, number, title, summary, steps }) => ({
    name,
    number,
    title,
    summary,
    tasks: steps.map(({ task }) => task.kind),
  }));
  report(
    json,
    { devices, attacks, models, lessons },
    section(
      'Devices',
      devices.map((device) => ({
        ...device,
        choices: Object.entries(device.switches).map(([name, values]) =>
          describeSwitch(name, values, device.ranges[name]),
        ),
      })),
    ),
    section(
      'Attacks',
      attacks.map((attack) => ({
        ...attack,
        choices: Object.entries(attack.options).map(([name, { values }]) => `--${name} ${values.join('|')}`),
      })),
    ),
    section('Leakage models', models),
    section(
      'Lessons',
      lessons.map(({ name, number, title }) => ({ name, summary: `${number}. ${title}` })),
    ),
  );
}

export function addList(program: Command): void {
  program
    .command('list')
    .description('list the devices, attacks, leakage models and lessons')
    .option('--json', 'print the result as JSON')
    .action(list);
}
