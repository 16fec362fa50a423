// Reads an `sbl_world_report`, and logs those of a world that has no listener.
import type { Entity, Report } from "./api.ts";
import type { Monster } from "./monster.ts";
import type { Roster } from "./roster.ts";
import { decodeFields, nameAt } from "./values.ts";

type Events = Record<string, object>;
export type AnyReport = Report<{
  monster: Monster;
  settings: object;
  events: Events;
  internalEvents: Events;
  externs: object;
}>;

/** In the order of `sbl_world_news`. */
const allNews = ["print", "trap", "restart", "mistake", "no-target", "dropped", "dropped", "storm", "spawn"] as const;

/** It throws a mistake of the game's own. `causes` says why monsters are trapping, where the runtime cannot know. */
export function readReport(roster: Roster, address: number, causes: ReadonlyMap<Entity, string>): AnyReport {
  const { runtime } = roster;
  const { c } = runtime;
  const news = nameAt(allNews, c.sbl_world_report_news(address));
  const message = runtime.text(c.sbl_world_report_message(address));
  const [entity, target] = [c.sbl_world_report_monster(address), c.sbl_world_report_target(address)];

  if (news === "no-target" || news === "storm" || news === "dropped") {
    const event = roster.eventAt(c.sbl_world_report_event(address));
    if (news === "dropped" || event === undefined) return { news: "dropped", message, sender: entity, target };
    const parameters = [...event.parameters.values()];
    const values = decodeFields(runtime.view, c.sbl_world_report_arguments(address), parameters, event.texts);
    return { news, message, sender: entity, target, event: { name: event.name, values } };
  }

  const monster = roster.named(entity);
  if (monster === undefined) throw new Error(message);
  if (news === "print") return { news, message, monster, text: runtime.text(c.sbl_world_report_text(address)) };
  if (news === "spawn") return { news, message, monster, spawner: target };
  const cause = news === "trap" ? causes.get(entity) : undefined;
  return { news, monster, message: cause === undefined ? message : message.replace(/: .*$/, `: ${cause}`) };
}

/** Logs what the C runtime would write to standard error. */
export function consoleListener(): (report: AnyReport) => void {
  const strayEvents = new Set<string>();
  return (report) => {
    if (report.news === "no-target") {
      if (strayEvents.has(report.event.name)) return;
      strayEvents.add(report.event.name);
    }
    if (report.news === "print") console.log(report.message);
    else if (report.news !== "spawn" && report.news !== "restart") console.warn(`gfc: ${report.message}`);
  };
}
