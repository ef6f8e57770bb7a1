import type * as api from "../types/index.js" with { "resolution-mode": "import" };

export type * from "../types/index.js" with { "resolution-mode": "import" };
export const explain: typeof api.explain;
export const init: typeof api.init;
export const transform: typeof api.transform;
