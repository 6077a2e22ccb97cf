export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const round = (value) => (value === undefined ? "-" : Number(value.toPrecision(3)));
