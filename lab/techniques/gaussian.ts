// Gaussian templates with one covariance matrix pooled over their classes.
import { columnOf, itemAt, sumOf, upTo } from '../../common/arrays.ts';
import { dot } from './vectors.ts';

/** Added to the diagonal, in proportion, so that samples without noise can still be inverted. */
const RIDGE = 1e-6;

/** Solves matrix * x = vector by Gauss-Jordan elimination, which needs no pivots for a covariance. */
function solve(matrix: number[][], vector: number[]): number[] {
  let rows = matrix.map((row, index) => [...row, itemAt(vector, index)]);
  for (const index of rows.keys()) {
    const own = itemAt(rows, index);
    const pivot = own.map((value) => value / itemAt(own, index));
    rows = rows.map((row) =>
      row === own ? pivot : row.map((value, column) => value - itemAt(row, index) * itemAt(pivot, column)),
    );
  }
  return columnOf(rows, vector.length);
}

/** The logarithm of a class's density at some points, less a term that all classes share. */
export type Template = (points: number[]) => number;

export class TemplateBuilder {
  private readonly counts: Float64Array;
  private readonly sums: Float64Array[];
  private readonly products: Float64Array;

  constructor(
    classCount: number,
    private readonly width: number,
  ) {
    this.counts = new Float64Array(classCount);
    this.sums = Array.from({ length: classCount }, () => new Float64Array(width));
    this.products = new Float64Array(width * width);
  }

  add(points: number[], label: number): void {
    const { width, products, counts } = this;
    const sums = this.sums[label] as Float64Array;
    (counts[label] as number)++;
    for (let i = 0; i < width; i++) {
      const point = points[i] as number;
      (sums[i] as number) += point;
      for (let j = 0; j < width; j++) (products[i * width + j] as number) += point * (points[j] as number);
    }
  }

  /**
   * A template for each class. With a pooled covariance C and a mean m, it is m C⁻¹ (x - m / 2).
   * `estimate` is the weighted sum of the points that best follows the number of their class.
   */
  build(): { templates: Template[]; estimate: (points: number[]) => number } {
    const { width, counts } = this;
    const total = sumOf(counts);
    const labels = [...counts.keys()];
    // A few hundred traces may never show the rarest weights. The nearest that they do show stands in.
    const seen = labels.filter((label) => counts[label]);
    const means = labels.map((label) => {
      const [nearest = label] = seen.toSorted((a, b) => Math.abs(a - label) - Math.abs(b - label));
      return Array.from(this.sums[nearest] as Float64Array, (sum) => sum / (counts[nearest] || 1));
    });
    const covariance = upTo(width).map((i) =>
      upTo(width).map((j) => {
        const between = dot(
          counts,
          means.map((mean) => itemAt(mean, i) * itemAt(mean, j)),
        );
        const within = (itemAt(this.products, i * width + j) - between) / total;
        return i === j ? within + RIDGE * (1 + within) : within;
      }),
    );
    const templates = means.map((mean): Template => {
      const weights = solve(covariance, mean);
      const offset = dot(weights, mean) / 2;
      return (points) => dot(weights, points) - offset;
    });

    const shares = counts.map((count) => count / total);
    const meanClass = dot(shares, labels);
    const pulls = shares.map((share, label) => share * (label - meanClass));
    const overClasses = (factors: Float64Array): number[] =>
      upTo(width).map((point) => dot(factors, columnOf(means, point)));
    const direction = solve(covariance, overClasses(pulls));
    const centre = dot(direction, overClasses(shares));
    const gain = dot(direction, overClasses(pulls)) / dot(pulls, labels) || 1;
    return { templates, estimate: (points) => meanClass + (dot(direction, points) - centre) / gain };
  }
}
