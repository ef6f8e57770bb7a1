interface Plugin {
  meta: { name: string; version: string };
  rules: Record<"no-broken-marker" | "no-unbounded-recursion", { create(context: any): {} }>;
}

/** The ESLint plugin. `configs.recommended` makes a broken marker an error. */
declare const tailloop: Plugin & {
  configs: {
    recommended: { name: string; plugins: { tailloop: Plugin }; rules: Record<string, "error"> };
  };
};

export { tailloop as default, tailloop as "module.exports" };
