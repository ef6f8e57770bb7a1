// Writes figures to three digits, with their units.

const digits = (value) => Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 });

export const milliseconds = (value) => `${digits(value)} ms`;
export const nanoseconds = (value) => `${digits(value)} ns`;
export const levels = (value) => Math.round(value).toLocaleString("en");

export function size(bytes) {
  if (bytes >= 1e6) return `${(bytes / 1e6).toFixed(1)} MB`;
  return bytes >= 1e3 ? `${Math.round(bytes / 1e3)} KB` : `${Math.round(bytes)} B`;
}
