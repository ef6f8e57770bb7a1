declare const tailloop: typeof import("../types/rspack.js", { with: { "resolution-mode": "import" } }).default;
export = tailloop;
