// Gaussian templates with one covariance matrix pooled over their classes.

/** Added to the diagonal, in proportion, so that samples without noise can still be inverted. */
const RIDGE = 1e-6;

const dot = (left: ArrayLike<number>, right: ArrayLike<number>): number => {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += (left[index] ?? 0) * (right[index] ?? 0);
  return sum;
};

/** Solves matrix * x = vector by Gauss-Jordan elimination, which needs no pivots for a covariance. */
function solve(matrix: number[][], vector: number[]): number[] {
  let rows = matrix.map((row, index) => [...row, vector[index] ?? 0]);
  for (const index of rows.keys()) {
    const own = rows[index] ?? [];
    const pivot = own.map((value) => value / (own[index] ?? 1));
    rows = rows.map((row) =>
      row === own ? pivot : row.map((value, column) => value - (row[index] ?? 0) * (pivot[column] ?? 0)),
    );
  }
  return rows.map((row) => row.at(-1) ?? 0);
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
    counts[label] = (counts[label] ?? 0) + 1;
    for (let i = 0; i < width; i++) {
      const point = points[i] ?? 0;
      sums[i] = (sums[i] ?? 0) + point;
      for (let j = 0; j < width; j++)
        products[i * width + j] = (products[i * width + j] ?? 0) + point * (points[j] ?? 0);
    }
  }

  /**
   * A template for each class. With a pooled covariance C and a mean m, it is m C⁻¹ (x - m / 2).
   * `estimate` is the weighted sum of the points that best follows the number of their class.
   */
  build(): { templates: Template[]; estimate: (points: number[]) => number } {
    const { width, counts } = this;
    const total = counts.reduce((sum, count) => sum + count);
    // A few hundred traces may never show the rarest weights. The nearest that they do show stands in.
    const seen = [...counts.keys()].filter((label) => counts[label]);
    const means = this.sums.map((_, label) => {
      const [nearest = label] = seen.toSorted((a, b) => Math.abs(a - label) - Math.abs(b - label));
      return Array.from(this.sums[nearest] as Float64Array, (sum) => sum / (counts[nearest] || 1));
    });
    const covariance = Array.from({ length: width }, (_, i) =>
      Array.from({ length: width }, (_, j) => {
        const between = dot(
          counts,
          means.map((mean) => (mean[i] ?? 0) * (mean[j] ?? 0)),
        );
        const within = ((this.products[i * width + j] ?? 0) - between) / total;
        return i === j ? within + RIDGE * (1 + within) : within;
      }),
    );
    const templates = means.map((mean): Template => {
      const weights = solve(covariance, mean);
      const offset = dot(weights, mean) / 2;
      return (points) => dot(weights, points) - offset;
    });

    const shares = counts.map((count) => count / total);
    const meanClass = dot(shares, [...counts.keys()]);
    const pulls = shares.map((share, label) => share * (label - meanClass));
    const overClasses = (factors: Float64Array): number[] =>
      covariance.map((_, point) =>
        dot(
          factors,
          means.map((mean) => mean[point] as number),
        ),
      );
    const direction = solve(covariance, overClasses(pulls));
    const centre = dot(direction, overClasses(shares));
    const gain = dot(direction, overClasses(pulls)) / dot(pulls, [...counts.keys()]) || 1;
    return { templates, estimate: (points) => meanClass + (dot(direction, points) - centre) / gain };
  }
}
