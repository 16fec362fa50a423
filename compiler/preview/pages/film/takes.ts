// Decides what is on the screen. A take is one showing of a film, with one of its tracks or with none.
import { at } from "../common/lists.ts";
import type { Component, Film, Segment } from "./data.ts";
import type { Screening } from "./player.ts";

/**
 * The playthrough from one of its steps on, or one film by itself. The step after the last is the choice that waits.
 * Neither form has a component's index, which an edit would change.
 */
export type Cue = { step: number } | { tag: string; track: number | null };

export type Watch = (cue: Cue) => void;

export interface Take {
  component: Component;
  segments: Segment[];
  /** What follows it, if anything does. */
  next: Cue | undefined;
}

export function hasMedia(film: Film): boolean {
  return film.media.length > 0;
}

export function isFilm({ role }: Component): boolean {
  return role === "film" || role === "choice";
}

export function isHyper({ role, links }: Component): boolean {
  return role === "choice" && links.length === 2;
}

export function segmentsOf({ tracks }: Component, track: number | null): Segment[] {
  return track === null ? [] : (tracks[track] ?? []);
}

/** The first step of the latest choice. */
export function latestStep({ legs }: Screening): number {
  return legs.slice(0, -1).reduce((steps, leg) => steps + leg.length, 0);
}

/** What the latest choice has brought. A hyper was seen while it waited for that choice, and is not shown again. */
export function latestCue(film: Film, screening: Screening): Cue {
  const chosen = screening.legs.at(-1)?.[0];
  const isSeen = chosen !== undefined && isHyper(at(film.components, chosen.component));
  return { step: latestStep(screening) + Number(isSeen) };
}

/** Nothing where the playthrough has shown no film, or an edit has removed the one that is cued. */
export function takeAt(film: Film, screening: Screening, cue: Cue): Take | undefined {
  if ("tag" in cue) {
    const component = film.components.find(({ tag }) => tag === cue.tag);
    return component && { component, segments: segmentsOf(component, cue.track), next: undefined };
  }
  // A loop waits without a track, and a hyper with the one that plays whatever comes of it.
  const waiting = screening.offers.slice(-1).map((offer) => ({ ...offer, isSkipped: false }));
  const shown = [...screening.legs.flat(), ...waiting]
    .map(({ component, track, isSkipped }, step) => ({
      component: at(film.components, component),
      track,
      isSkipped,
      step,
    }))
    .filter(({ component, isSkipped }) => isFilm(component) && !isSkipped);
  const [found = shown.at(-1), following] = shown.filter(({ step }) => step >= cue.step);
  if (found === undefined) return undefined;
  const { component, track } = found;
  return { component, segments: segmentsOf(component, track), next: following && { step: following.step } };
}
