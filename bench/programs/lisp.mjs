// The Lisp of the examples, without its program, and the same evaluator with its loops written by hand.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/paths.mjs";

const example = readFileSync(join(ROOT, "fixtures/examples/lisp.js"), "utf8");

export const RECURSIVE_LISP = example.slice(0, example.indexOf("const program"));

// Of a name that is declared twice, the later function counts.
export const LOOPED_LISP = `${RECURSIVE_LISP}
function lookUp(name, scope) {
  for (; scope; scope = scope.parent) if (scope.values.has(name)) return scope.values.get(name);
  throw new Error(name + " is not defined");
}

function evaluate(form, scope) {
  for (;;) {
    if (typeof form === "number") return form;
    if (typeof form === "string") return lookUp(form, scope);
    const [head, ...rest] = form;
    switch (head) {
      case "define":
        return void scope.values.set(rest[0], evaluate(rest[1], scope));
      case "lambda":
        return { parameters: rest[0], body: rest[1], scope };
      case "if":
        form = evaluate(rest[0], scope) ? rest[1] : rest[2];
        continue;
      case "begin":
        for (const step of rest.slice(0, -1)) evaluate(step, scope);
        form = rest.at(-1);
        continue;
    }
    // A closure over the parameter itself would make every call allocate.
    const here = scope;
    const [procedure, ...operands] = form.map((part) => evaluate(part, here));
    if (typeof procedure === "function") return procedure(...operands);
    const values = new Map(procedure.parameters.map((name, index) => [name, operands[index]]));
    form = procedure.body;
    scope = { values, parent: procedure.scope };
  }
}
`;
