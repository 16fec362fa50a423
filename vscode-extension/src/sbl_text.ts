// Finds what is worth evaluating in SBL's text. The language server cannot help, since the text may be a recording's
// own copy of a source, which is on no disk.

/** An expression on one line. Lines and characters count from 0, and characters are UTF-16 units. */
export interface Piece {
  line: number;
  start: number;
  end: number;
  text: string;
}

const commentOrString = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|[“”„](?:[^“”\\\n]|\\.)*[“”]?/g;
/** A name that is not a member, though it may follow the `..` of a range, and not the unit of a duration. */
const rootName = /(?<!\w|(?<!\.)\.)[A-Za-z_]\w*/g;
const member = /^\.[A-Za-z_]\w*/;
const routineHeading = /^\s*(?:(?:(?:start|final)\s+)*state|fn|action|on|when)\s+[^\s=]|^\s*test\s*\{/;

/** The source's lines, with spaces in place of comments and strings. */
export function codeLines(source: string): string[] {
  return source
    .replace(/\r\n?/g, "\n")
    .replace(commentOrString, (text) => text.replace(/[^\n]/g, " "))
    .split("\n");
}

/** The length of the `.name` or the `[index]` with which the text starts, or 0. */
function selectorLength(text: string): number {
  if (!text.startsWith("[")) return member.exec(text)?.[0].length ?? 0;
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[[\]]/g)) {
    depth += bracket === "[" ? 1 : -1;
    if (depth === 0) return index + 1;
  }
  return 0;
}

/** A name with its selectors, such as `squad[i].slots`. */
interface Path {
  root: string;
  /** One for each step: `squad`, `squad[i]` and `squad[i].slots`. The name of what is called is not a step. */
  prefixes: Piece[];
}

function pathsOn(lines: string[], line: number): Path[] {
  const code = lines[line] ?? "";
  return Array.from(code.matchAll(rootName), ({ 0: root, index: start }) => {
    const prefixes: Piece[] = [];
    for (let end = start, step = root.length; step > 0; step = selectorLength(code.slice(end))) {
      end += step;
      if (code[end] !== "(") prefixes.push({ line, start, end, text: code.slice(start, end) });
    }
    return { root, prefixes };
  });
}

/** What a hover at that place evaluates: on `slots` it is `captain.slots`, and on `captain` it is only that. */
export function expressionAt(lines: string[], line: number, character: number): Piece | undefined {
  // A path inside an index comes after the path around it.
  return pathsOn(lines, line)
    .flatMap(({ prefixes }) => prefixes.find(({ start, end }) => start <= character && character < end) ?? [])
    .at(-1);
}

/** The first line of the innermost state, function, action, handler, guard or test around a line, or else that line. */
export function startOfRoutine(lines: string[], line: number): number {
  if (routineHeading.test(lines[line] ?? "")) return line;
  let closedBlocks = 0;
  for (let above = line - 1; above >= 0; above--) {
    const code = lines[above] ?? "";
    for (const brace of code.match(/[{}]/g)?.reverse() ?? []) {
      if (brace === "}") closedBlocks++;
      else if (closedBlocks > 0) closedBlocks--;
      else {
        const heading = headingLine(lines, above);
        if (routineHeading.test(lines.slice(heading, above + 1).join(" "))) return heading;
      }
    }
  }
  return line;
}

/** Where the statement starts whose `{` is on that line. Its parentheses may span lines, and the brace may be alone. */
function headingLine(lines: string[], braceLine: number): number {
  let openParentheses = 0;
  for (let line = braceLine; line > 0; line--) {
    const code = lines[line] ?? "";
    openParentheses += code.split(")").length - code.split("(").length;
    if (openParentheses <= 0 && !/^\s*(?:\{|$)/.test(code)) return line;
  }
  return 0;
}

/** The line of the `}` that closes the first block from that line on, or the last line if none does. */
export function endOfBlock(lines: string[], line: number): number {
  let depth = 0;
  for (let below = line; below < lines.length; below++) {
    for (const brace of lines[below]?.match(/[{}]/g) ?? []) {
      depth += brace === "{" ? 1 : -1;
      if (depth === 0) return below;
    }
  }
  return lines.length - 1;
}

/** The uses of variables from the start of the routine down to the line where it is paused, each once on a line. */
export function variableUses(lines: string[], pausedLine: number, variables: ReadonlySet<string>): Piece[] {
  const uses = new Map<string, Piece>();
  for (let line = startOfRoutine(lines, pausedLine); line <= pausedLine; line++) {
    for (const { root, prefixes } of pathsOn(lines, line)) {
      const use = prefixes.at(-1);
      if (use === undefined || !variables.has(root)) continue;
      const startsDeclaration = root === "state" && /^\s+(?!in\b)\w/.test(lines[line]?.slice(use.end) ?? "");
      if (!startsDeclaration) uses.set(`${line} ${use.text}`, use);
    }
  }
  return [...uses.values()];
}
