// Builds the site: node build.mjs JOGAK_WASM FOLDER

import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import esbuild from "esbuild";

const [wasm, site] = process.argv.slice(2).map((given) => path.resolve(given));
process.chdir(import.meta.dirname);

/** @param {string} name */
const describePackage = (name) => JSON.parse(fs.readFileSync(`node_modules/${name}/package.json`, "utf8"));

/**
 * A runtime's folder has its version in its name, so a browser may keep it for ever.
 * @param {string} name of its package
 * @param {string} from the folder in that package
 * @param {string[]} scripts
 * @param {string[]} compressed
 */
function placeRuntime(name, from, scripts, compressed) {
  const folder = `runtimes/${path.basename(name)}-${describePackage(name).version}`;
  fs.mkdirSync(`${site}/${folder}`, { recursive: true });
  for (const file of scripts) fs.copyFileSync(`node_modules/${name}/${from}/${file}`, `${site}/${folder}/${file}`);
  const sizes = compressed.map((file) => {
    const target = `${site}/${folder}/${file}.bin`;
    if (!fs.existsSync(target)) {
      fs.writeFileSync(`${target}.part`, zlib.gzipSync(fs.readFileSync(`node_modules/${name}/${from}/${file}`)));
      fs.renameSync(`${target}.part`, target);
    }
    return [file, fs.statSync(target).size];
  });
  return { folder, sizes: Object.fromEntries(sizes) };
}

/** @type {esbuild.Plugin} */
const importsAsText = {
  name: "text",
  setup(build) {
    build.onResolve({ filter: /^text:/ }, ({ path: file, resolveDir }) =>
      ({ path: path.relative(".", path.resolve(resolveDir, file.slice("text:".length))), namespace: "text" }));
    build.onLoad({ filter: /./, namespace: "text" }, ({ path: file }) => ({ contents: fs.readFileSync(file), loader: "text" }));
  },
};

/** @param {string[]} inputs the files that went into the bundles */
function writeLicences(inputs) {
  const packages = new Set(inputs.flatMap((file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []));
  const files = [
    "../LICENSE",
    ...[...packages].sort().flatMap((name) =>
      fs.readdirSync(`node_modules/${name}`).filter((file) => /^licen[cs]e/i.test(file)).map((file) => `node_modules/${name}/${file}`)),
    ...fs.readdirSync("licences").map((file) => `licences/${file}`),
  ];
  const title = (/** @type {string} */ file) => file.replace(/^(node_modules|licences)\//, "").replace("..", "jogak");
  fs.writeFileSync(`${site}/licences.txt`, `\uFEFF${files.map((file) => `======== ${title(file)}\n\n${fs.readFileSync(file, "utf8")}`).join("\n")}`);
}

const runtimes = {
  python: placeRuntime("pyodide", ".", ["pyodide.mjs", "pyodide.asm.mjs"], ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]),
  clang: placeRuntime("@yowasp/clang", "gen", ["bundle.js"],
    ["llvm.core.wasm", "llvm.core2.wasm", "llvm.core3.wasm", "llvm.core4.wasm", "llvm-resources.tar"]),
};

/** @param {esbuild.BuildOptions} options */
const bundle = (options) => esbuild.build({
  absWorkingDir: process.cwd(), bundle: true, minify: true, format: "esm", target: "es2022", charset: "utf8", outdir: site,
  plugins: [importsAsText], define: { RUNTIMES: JSON.stringify(runtimes) }, ...options, metafile: true,
});

fs.rmSync(`${site}/chunks`, { recursive: true, force: true });
const results = await Promise.all([
  bundle({ entryPoints: { main: "src/main.ts", style: "styles/style.css" }, splitting: true, chunkNames: "chunks/[hash]" }),
  bundle({ entryPoints: ["python", "compiler", "program"].map((name) => `src/runners/${name}.ts`), outbase: "src" }),
  bundle({ entryPoints: ["src/runners/javascript.ts"], outbase: "src", format: "iife" }),
]);
writeLicences(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
for (const file of ["index.html", "icon.svg", wasm]) fs.copyFileSync(file, `${site}/${path.basename(file)}`);
