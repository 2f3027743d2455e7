// Serves the built site to this machine only: node serve.mjs FOLDER

import { spawn } from "node:child_process";
import esbuild from "esbuild";

const { port } = await (await esbuild.context({})).serve({ servedir: process.argv[2], host: "127.0.0.1" });
const address = `http://127.0.0.1:${port}/`;
console.log(`The page is at this address, until you press Ctrl-C:\n${address}`);
spawn("xdg-open", [address], { stdio: "ignore" }).on("error", () => console.log("Open it in your browser."));
