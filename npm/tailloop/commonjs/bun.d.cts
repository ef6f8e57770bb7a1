declare const tailloop: typeof import("../types/bun.js", { with: { "resolution-mode": "import" } }).default;
export = tailloop;
