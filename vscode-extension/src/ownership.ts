import { readdir, readFile } from "node:fs/promises";
import path from "node:path";

async function spellingIn(folder: string, lowerCaseName: string): Promise<string | undefined> {
  const names = await readdir(folder).catch(() => []);
  return names.find((name) => name.toLowerCase() === lowerCaseName);
}

async function holds(folder: string, lowerCaseName: string): Promise<boolean> {
  return (await spellingIn(folder, lowerCaseName)) !== undefined;
}

async function holdsMonsters(folder: string): Promise<boolean> {
  const names = await readdir(folder).catch(() => []);
  return names.some((name) => /^[^.].*\.sbl$/i.test(name));
}

/** A row of cells, a line of the legend, or an order. */
const arenaLine = /^\s*(?:(?=.*[#.@])[#.@A-Z\s]+(?:$|\/\/)|[A-Z]\s*=|(?:walk|wait|shoot|shout|repeat)\b)/;

export function isBlankOrComment(line: string): boolean {
  return /^\s*(?:$|\/\/)/.test(line);
}

/** The arena's map that has the stem of an SBL file, if there is one. */
export async function mapBeside(file: string): Promise<string | undefined> {
  const folder = path.dirname(file);
  const { name: stem, ext: extension } = path.parse(file.toLowerCase());
  const name = extension === ".sbl" ? await spellingIn(folder, `${stem}.map`) : undefined;
  if (name === undefined) return undefined;
  const map = path.join(folder, name);
  // Keeping only ASCII drops a byte order mark, and the other half of UTF-16.
  const text = (await readFile(map, "latin1").catch(() => "")).replace(/[^\t\n\r -~]/g, "");
  return arenaLine.test(text.split(/[\r\n]/).find((line) => !isBlankOrComment(line)) ?? "") ? map : undefined;
}

/**
 * The language of a `.net`, `.xrf`, `.meta` or `.map` that is gfc's. Other programs use those extensions too.
 * `firstLine` is the first that is neither blank nor a `//` comment.
 */
export async function sharedLanguageOf(file: string, firstLine: string): Promise<string | undefined> {
  const folder = path.dirname(file);
  const { name: stem, ext: extension } = path.parse(file.toLowerCase());
  switch (extension) {
    case ".net":
    case ".xrf":
      return (await holds(folder, `${stem}.axi`)) ? `gfc-${extension.slice(1)}` : undefined;
    case ".meta": {
      const isUnitys = firstLine.startsWith("fileFormatVersion:");
      if (isUnitys || path.basename(folder).toLowerCase() !== "metadata") return undefined;
      return (await holds(path.dirname(folder), "actions")) ? "gfc-meta" : undefined;
    }
    case ".map":
      if (!arenaLine.test(firstLine)) return undefined;
      return (await holdsMonsters(folder)) || (await holdsMonsters(path.dirname(folder))) ? "gfc-map" : undefined;
    default:
      return undefined;
  }
}
