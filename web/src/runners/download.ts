// Fetches a runtime's large files. They are stored compressed, as a static host may not compress.

import { tellDownload } from "./protocol";

/** Returns the runtime's folder. From then on, `fetch` gives these files and nothing else. */
export async function download(runtime: keyof typeof RUNTIMES): Promise<string> {
  const { sizes, folder } = RUNTIMES[runtime];
  const base = new URL(`../${folder}/`, import.meta.url).href;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  tellDownload(done, total);

  const files = new Map(await Promise.all(Object.keys(sizes).map(async (name) => {
    const response = await fetch(`${base}${name}.bin`);
    if (!response.ok || !response.body) throw new Error(`${name}: HTTP ${response.status}`);
    const counter = new TransformStream<Uint8Array>({
      transform(chunk, next) {
        tellDownload(done += chunk.length, total);
        next.enqueue(chunk);
      },
    });
    const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return [base + name, await new Response(body).arrayBuffer()] as const;
  })));

  globalThis.fetch = async (address) => {
    const file = files.get(String(address));
    files.delete(String(address));
    return new Response(file, { status: file ? 200 : 404, headers: { "content-type": "application/wasm" } });
  };
  return base;
}
