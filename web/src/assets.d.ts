// What the build puts into the bundles.

declare module "text:*" {
  const text: string;
  export default text;
}

/** For each runtime, its folder, and the compressed size of each file that is stored there. */
declare const RUNTIMES: Record<"python" | "clang", { folder: string; sizes: Record<string, number> }>;
