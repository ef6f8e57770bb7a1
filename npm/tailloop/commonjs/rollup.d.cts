declare const tailloop: typeof import("../types/rollup.js", { with: { "resolution-mode": "import" } }).default;
export = tailloop;
