declare const tailloop: typeof import("../types/rolldown.js", { with: { "resolution-mode": "import" } }).default;
export = tailloop;
