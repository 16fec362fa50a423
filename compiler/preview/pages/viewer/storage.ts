// What the browser keeps of a viewer.
import { site } from "./data.ts";

export interface Settings {
  hasSubtitles: boolean;
  hasTimeLimits: boolean;
  /** 0 until the viewer chooses one. */
  rating: number;
  /** Empty until the viewer chooses one. */
  language: string;
}

export interface Kept extends Settings {
  /** Empty if no story is under way. */
  save: string;
  /** The tags of those that have been found. */
  endings: string[];
}

const defaults: Kept = { hasSubtitles: true, hasTimeLimits: true, rating: 0, language: "", save: "", endings: [] };

/** Films that share a host differ in their folder or in their name, and a patch changes neither. */
const keyStart = `gfc film ${JSON.stringify(site.name)} `;
const ownKey = keyStart + location.pathname.replace(/[^/]*$/, "");

function recordAt(key: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(localStorage.getItem(key) ?? "")) as Record<string, unknown>;
  } catch {
    return {};
  }
}

/** Some hosts give each upload a new folder. A film knows its own record there by its name and its title. */
function recordFromElsewhere(): Record<string, unknown> {
  const records = Object.keys(localStorage)
    .filter((key) => key.startsWith(keyStart))
    .map(recordAt)
    .filter((record) => site.title !== "" && record.title === site.title);
  return records.sort((one, other) => Number(other.time) - Number(one.time))[0] ?? {};
}

/** A damaged field takes its default, and spoils no other. */
function mended(record: Record<string, unknown>): Kept {
  const field = <Name extends keyof Kept>(name: Name) =>
    typeof record[name] === typeof defaults[name] ? (record[name] as Kept[Name]) : defaults[name];
  return {
    hasSubtitles: field("hasSubtitles"),
    hasTimeLimits: field("hasTimeLimits"),
    rating: field("rating"),
    language: field("language"),
    save: field("save"),
    endings: Array.isArray(record.endings) ? record.endings.map(String) : [],
  };
}

/** Where the browser refuses its storage, this keeps all in memory until the page is closed. */
export class Store {
  kept = defaults;
  isRefused = false;

  constructor() {
    try {
      this.kept = mended(localStorage.getItem(ownKey) === null ? recordFromElsewhere() : recordAt(ownKey));
    } catch {
      this.isRefused = true;
    }
  }

  keep(changes: Partial<Kept>): void {
    // Another tab may have found endings meanwhile.
    const endings = new Set([...this.kept.endings, ...mended(recordAt(ownKey)).endings, ...(changes.endings ?? [])]);
    this.kept = { ...this.kept, ...changes, endings: [...endings] };
    try {
      localStorage.setItem(ownKey, JSON.stringify({ ...this.kept, title: site.title, time: Date.now() }));
      this.isRefused = false;
    } catch {
      this.isRefused = true;
    }
  }
}
