// Statistics as a textbook has them, for the tests to compare with.

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const centred = (values) => ((middle) => values.map((value) => value - middle))(mean(values));
export const dot = (left, right) => left.reduce((sum, value, index) => sum + value * right[index], 0);
export const column = (rows, index) => rows.map((row) => row[index] ?? 0);

export function pearson(left, right) {
  const x = centred(left);
  const y = centred(right);
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y)) || 0;
}

/** Welch's t of the centred products of two samples, group 0 against group 1, with the floors of products.h. */
export function productsT(left, right, groups) {
  const [a, b] = [0, 1].map((group) => {
    const [x, y] = [left, right].map((values) => centred(values.filter((_, row) => groups[row] === group)));
    const products = x.map((value, row) => value * y[row]);
    const n = products.length;
    const value = mean(products);
    const squares = dot(centred(products), centred(products));
    return { n, value, squares, ifNormal: (dot(x, x) * dot(y, y)) / n ** 2 + value ** 2 };
  });
  const welch = a.squares / (a.n - 1) / a.n + b.squares / (b.n - 1) / b.n;
  const pooled = ((a.squares + b.squares) / (a.n + b.n - 2)) * (1 / a.n + 1 / b.n);
  const normal = Math.max(a.ifNormal, b.ifNormal) * (1 / a.n + 1 / b.n);
  return (a.value - b.value) / Math.sqrt(Math.max(welch, 0.9 * pooled, 0.4 * normal)) || 0;
}
