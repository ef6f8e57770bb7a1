declare const tailloop: typeof import("../types/babel.js", { with: { "resolution-mode": "import" } }).default;
export = tailloop;
