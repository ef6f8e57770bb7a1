declare const tailloop: typeof import("../types/eslint.js", { with: { "resolution-mode": "import" } }).default;
export = tailloop;
