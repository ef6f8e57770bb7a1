// Nuxt, whose pages are built by Vite and whose server by Nitro.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ANSWER, BROKEN, BROKEN_REASON, DEEP_TS } from "../hosts/support/programs.mjs";
import { installed, node, project, run } from "../hosts/support/project.mjs";
import { recipe } from "../hosts/support/recipes.mjs";
import { served } from "./served.mjs";

const NUXT = installed(".bin/nuxt");
const PATHS = ["/", "/api/deep"];

const site = (server) =>
  project({
    ...recipe("Nuxt"),
    "package.json": { type: "module" },
    "app/app.vue": `<script setup lang="ts">\n${DEEP_TS}</script>\n<template><p>{{ answer }}</p></template>`,
    "server/api/deep.ts": `${server}export default defineEventHandler(() => answer);`,
  }, "site-");

function assertAnswers([page, reply]) {
  assert.match(page, new RegExp(`>${ANSWER}</p>`));
  assert.equal(reply, ANSWER);
}

test("a build loops pages and server code", async () => {
  const folder = site(DEEP_TS);
  node(folder, NUXT, "build");
  assertAnswers(await served(folder, [".output/server/index.mjs"], PATHS));
});

test("so does the development server", async () => {
  assertAnswers(await served(site(DEEP_TS), [NUXT, "dev", "--no-fork"], PATHS));
});

test("a broken marker in server code fails the build", () => {
  const { status, output } = run(site(BROKEN), process.execPath, NUXT, "build");
  assert.equal(status, 1);
  for (const expected of [/deep\.ts:4:14/, BROKEN_REASON]) assert.match(output, expected);
});
