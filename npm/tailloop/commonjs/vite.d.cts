declare const tailloop: typeof import("../types/vite.js", { with: { "resolution-mode": "import" } }).default;
export = tailloop;
