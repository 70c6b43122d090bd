// What the build writes as peg.js.

export default function start(source: {
  module_or_path: WebAssembly.Module | BufferSource;
}): Promise<unknown>;

export function answer(request: string, seconds: number, tell?: (progress: string) => void): string;
