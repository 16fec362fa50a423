import { execFile } from "node:child_process";
import path from "node:path";

export interface Run {
  /** It is the last argument, and gfc runs in its folder. */
  file: string;
  input?: string;
  signal?: AbortSignal | undefined;
}

/** What gfc prints, even where the sources have errors or a test fails. If it prints nothing, the error has its reason. */
export function outputOf(gfc: string, words: string[], { file, input = "", signal }: Run): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { cwd: path.dirname(file), maxBuffer: Infinity, signal };
    const child = execFile(gfc, [...words, file], options, (error, stdout, stderr) => {
      if (error === null || (error.code === 1 && stdout !== "")) resolve(stdout);
      else reject(new Error(stderr.trim() || error.message));
    });
    // A gfc that stops before it has read its input says why.
    child.stdin?.on("error", () => undefined).end(input);
  });
}
