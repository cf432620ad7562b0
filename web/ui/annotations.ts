// Chart.js's plugin for bands and labels, which loads with the first plot that has one.
import { Chart } from 'chart.js';
import annotationPlugin from 'chartjs-plugin-annotation';

Chart.register(annotationPlugin);
// The plugin now applies to every chart, but sets itself up only on those that are yet to be made.
for (const chart of Object.values(Chart.instances)) annotationPlugin.beforeInit?.(chart, {}, {});
