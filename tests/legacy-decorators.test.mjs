// TypeScript's own decorators, as in Angular and NestJS, run in another order than the standard ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import swc from "@swc/core";
import esbuild from "esbuild";
import ts from "typescript";
import { transformOne } from "./support/batch.mjs";
import { runAll } from "./support/engine.mjs";
import { compile } from "./support/typescript.mjs";

const SOURCE = `
  let spied = 0;
  function wrap(owner: any, key: string) {
    const method = owner[key];
    owner[key] = function (n: number) { spied++; return method.call(this, n); };
  }
  const ofClass = (target: any) => wrap(target.prototype, "a");
  const ofMember = (prototype: any, _key: string) => wrap(prototype, "b");
  const ofParameter = (target: any, _key: unknown, _index: number) => wrap(target.prototype, "c");

  @ofClass class Service {
    @ofMember field = 0;
    constructor(@ofParameter readonly name: string) {}
    ${["a", "b", "c", "d"].map((key) => `/** @tailrec */ ${key}(n: number): string { return n ? this.${key}(n - 1) : this.name; }`).join("\n")}
  }
  const service = new Service("done");
  console.log(service.a(2), service.b(2), service.c(2), service.d(DEPTH), spied);`;

const byTsc = (target) => (code) => compile("main.ts", code, { target, experimentalDecorators: true }).code;
const tsconfigRaw = { compilerOptions: { experimentalDecorators: true } };
const jsc = { parser: { syntax: "typescript", decorators: true }, transform: { legacyDecorator: true } };

const COMPILERS = {
  "tsc at ES2017": byTsc(ts.ScriptTarget.ES2017),
  "tsc at ES2022": byTsc(ts.ScriptTarget.ES2022),
  esbuild: (code) => esbuild.transformSync(code, { loader: "ts", tsconfigRaw }).code,
  "swc at ES5": (code) => swc.transformSync(code, { swcrc: false, jsc }).code,
  "swc at ES2022": (code) => swc.transformSync(code, { swcrc: false, jsc: { ...jsc, target: "es2022" } }).code,
};

const { stdout: looped } = transformOne({ name: "main.ts", source: SOURCE });

for (const [name, compiler] of Object.entries(COMPILERS)) {
  test(`${name}: a decorator's wrapper sees every call, and a method without one loops`, async () => {
    const [result] = await runAll([{ scripts: [compiler(looped)], depth: 200_000 }]);
    assert.deepEqual(result, { printed: ["done done done done 9"], thrown: undefined });
  });
}
