import { readdir } from "node:fs/promises";
import path from "node:path";

async function holds(folder: string, lowerCaseName: string): Promise<boolean> {
  const names = await readdir(folder).catch(() => []);
  return names.some((name) => name.toLowerCase() === lowerCaseName);
}

/** The language of a `.net`, `.xrf` or `.meta` that is gfc's. Other programs use those extensions too. */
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
    default:
      return undefined;
  }
}
