import registry from "../../cmake/package/gfcLanguages.json" with { type: "json" };
import manifest from "../package.json" with { type: "json" };

const languages = manifest.contributes.languages;

type ExtensionFacts = Record<"isShared" | "hasTestBlocks", boolean>;

/** The file extensions that gfc has registered, and of which something is true. */
export function extensionsWhere(holds: (facts: ExtensionFacts) => boolean): string[] {
  return Object.entries(registry.extensions).flatMap(([extension, facts]) => (holds(facts) ? [extension] : []));
}

/** The files that gfc can be told of: it reads their neighbours from the disk. */
export const servedDocuments = ["file", "untitled"].flatMap((scheme) =>
  languages.map(({ id }) => ({ scheme, language: id })),
);

export function isGfcDocument(document: { uri: { scheme: string }; languageId: string }): boolean {
  return servedDocuments.some(
    ({ scheme, language }) => scheme === document.uri.scheme && language === document.languageId,
  );
}

/** A glob for the files with one of these extensions, in any letter case. */
export function patternFor(extensions: string[]): string {
  const inAnyCase = (text: string) => text.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return `**/*{${extensions.map(inAnyCase).join(",")}}`;
}

/** The files whose extension alone makes them gfc's. */
export const sourcePattern = patternFor(extensionsWhere(({ isShared }) => !isShared));
