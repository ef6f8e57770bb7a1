declare const tailloop: typeof import("../types/webpack.js", { with: { "resolution-mode": "import" } }).default;
export = tailloop;
