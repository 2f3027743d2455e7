// Every sentence has its Korean, and all Korean has its sentence.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

const ROOT = new URL("../../", import.meta.url);
const read = (file) => fs.readFileSync(new URL(file, ROOT), "utf8");
const korean = (...names) => Object.assign({}, ...names.map((name) => JSON.parse(read(`web/src/words/${name}.ko.json`))));
const found = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

function sources(folder, pattern) {
  return fs.readdirSync(new URL(folder, ROOT), { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? sources(`${folder}/${entry.name}`, pattern) : pattern.test(entry.name) ? [read(`${folder}/${entry.name}`)] : []));
}

/** Without comments, and without the lists of words that are looked for in a text. */
function literalsOf(source) {
  const code = source
    .replace(/\/\*[^]*?\*\/|'(?:\\.|[^'\\])+'|("(?:\\.|[^"\\])*")/g, "$1")
    .replace(/PRIu64/g, '"u"')
    .replace(/(is_among\([^"]*|char \w+\[\] =\s*)("(\\.|[^"\\])*"\s*)+|(?<=",)\s+\{"[^}]*\}\}/g, "");
  return found(code, /((?:"(?:\\.|[^"\\])*"\s*)+)/g).map((run) => found(run, /"((?:\\.|[^"\\])*)"/g).join("").replaceAll('\\"', '"'));
}

test("the page's sentences", () => {
  const code = [...sources("web/src", /\.ts$/), ...sources("web/runtime", /\.java$/)].join("\n");
  const html = read("web/index.html");
  const used = [...found(code, /\bsay\("(.*?)"[,)]/g), ...found(html, /data-say>(.*?)</g), ...found(html, /aria-label="(.*?)"/g)];
  const catalog = korean("page");
  assert.deepEqual(used.filter((sentence) => !catalog[sentence]), []);
  assert.deepEqual(Object.keys(catalog).filter((sentence) => !used.includes(sentence) && !code.includes(`"${sentence}"`)), []);
});

test("the C's sentences", () => {
  const files = ["read/source.c", "read/grid.c", "read/pair.c", "read/input.h", "contest/constraints.c", "show/scene.c", "show/verdict.c"];
  const literals = [...sources("src/judge", /\.c$/), ...sources("src/read/text", /\.c$/), ...files.map((file) => read(`src/${file}`))].flatMap(literalsOf);
  const catalog = korean("input", "hints");
  assert.deepEqual(literals.filter((text) => /[a-z]+,? \S+ [a-z%]/.test(text) && !catalog[text] && !catalog[`${text}%s`]), []);
  assert.deepEqual(Object.keys(catalog).filter((format) => !literals.includes(format.replace(/(?<=letter )%s$/, ""))), []);
});
