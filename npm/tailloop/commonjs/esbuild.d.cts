declare const tailloop: typeof import("../types/esbuild.js", { with: { "resolution-mode": "import" } }).default;
export = tailloop;
