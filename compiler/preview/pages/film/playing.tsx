// The panel in which the film is played: what has passed, the choices, and the viewer.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { at, range } from "../common/lists.ts";
import { Panel } from "../common/panel.tsx";
import { usePlaces } from "../common/places.tsx";
import { Message } from "../common/problems.tsx";
import { classes, counted } from "../common/text.ts";
import type { Component, Film, Playthrough, Segment } from "./data.ts";
import type { Passage, Screening, Step } from "./player.ts";

const mostPassagesShown = 200;

function segmentsOf({ track }: Step, component: Component): Segment[] {
  return track === null ? [] : at(component.tracks, track).filter(({ subtitle }) => subtitle !== "");
}

export function Subtitles({ segments }: { segments: Segment[] }): ComponentChildren {
  const { reveal } = usePlaces();
  return segments.map(({ frames, subtitle, place }, index) => (
    <button
      key={index}
      class="subtitle"
      tabIndex={-1}
      title={`frames ${frames.join("–")}`}
      onClick={() => {
        reveal(place);
      }}
    >
      {subtitle}
    </button>
  ));
}

interface PassageProps {
  passage: Passage;
  component: Component;
  isOld: boolean;
  onPick: () => void;
}

function PassageItem({ passage, component, isOld, onPick }: PassageProps): ComponentChildren {
  const choice = component.role === "choice" ? at(component.links, passage.link).name : "";
  const remark = passage.isSkipped ? "skipped" : passage.isBlocked ? `blocked, so ${choice}` : choice + passage.reason;
  return (
    <li class={classes({ [component.role]: true, old: isOld })}>
      <p class="aside">
        <button class="link" tabIndex={-1} onClick={onPick}>
          {component.tag}
        </button>{" "}
        {component.noun}
        {remark !== "" && `: ${remark}`}
      </p>
      <Subtitles segments={segmentsOf(passage, component)} />
    </li>
  );
}

interface Props {
  film: Film;
  screening: Screening;
  playthrough: Playthrough;
  play: (playthrough: Playthrough) => void;
  onPick: (component: number) => void;
}

function Transcript({ film, screening, onPick }: Props): ComponentChildren {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [screening]);
  const passages = screening.legs.flat();
  const hidden = Math.max(0, passages.length - mostPassagesShown);
  const firstNew = passages.length - (screening.legs.at(-1)?.length ?? 0);
  return (
    <div class="transcript" ref={list} role="log" aria-label="What has played" tabIndex={0}>
      <ol>
        {hidden > 0 && <li class="aside">after {counted(hidden, "earlier step")}</li>}
        {passages.slice(hidden).map((passage, index) => {
          const component = at(film.components, passage.component);
          return (
            component.role !== "terminal" && (
              <PassageItem
                key={hidden + index}
                passage={passage}
                component={component}
                isOld={hidden + index < firstNew}
                onPick={() => {
                  onPick(passage.component);
                }}
              />
            )
          );
        })}
      </ol>
    </div>
  );
}

function Choices({ film, screening, playthrough, play }: Props): ComponentChildren {
  const here = at(film.components, screening.at);
  // The button that was pressed may be gone, and the keyboard would lose its place.
  const hasChosen = useRef(false);
  useLayoutEffect(() => {
    if (hasChosen.current || document.activeElement?.matches(":disabled") === true)
      document.querySelector<HTMLElement>(".offer:enabled, .ending")?.focus();
    hasChosen.current = false;
  }, [screening]);
  if (screening.offers.length === 0)
    return (
      <p class={classes({ ending: true, error: screening.fault !== "" })} tabIndex={-1}>
        <Message text={screening.fault === "" ? "The end" : `Stuck: ${screening.fault}.`} />
      </p>
    );
  // A loop has a track for each answer, and a hyper one that plays whatever comes of it.
  const isSpoken = here.links.length > 2;
  return (
    <div class="choices" role="group" aria-label="Choices">
      <h3>{here.caption === "" ? here.tag : here.caption}</h3>
      {!isSpoken && <Subtitles segments={segmentsOf(at(screening.offers, 0), here)} />}
      {screening.offers.map((offer, index) => {
        const { to } = at(here.links, offer.link);
        const speech = isSpoken ? segmentsOf(offer, here)[0]?.subtitle : undefined;
        const target = to === null ? "" : `→ ${at(film.components, to).tag}`;
        return (
          <button
            key={index}
            class="offer"
            disabled={offer.isBlocked}
            onClick={() => {
              hasChosen.current = true;
              play({ ...playthrough, choices: [...playthrough.choices, offer.choice] });
            }}
          >
            <b>{offer.choice}</b> <span>{offer.isBlocked ? "blocked at this rating" : (speech ?? target)}</span>
          </button>
        );
      })}
    </div>
  );
}

function Viewer({ profile, points }: Screening): ComponentChildren {
  const greatest = Math.max(10, ...profile.map(Math.abs));
  return (
    <div class="viewer">
      <div role="group" aria-label="Profile" class="profile">
        {profile.map((score, index) => (
          <div key={index} class="score">
            <b>{score}</b>{" "}
            <i
              style={{
                marginLeft: `${50 + (Math.min(score, 0) / greatest) * 50}%`,
                width: `${(Math.abs(score) / greatest) * 50}%`,
              }}
            />
          </div>
        ))}
      </div>
      <div role="group" aria-label="Points" class="score">
        <b>{points}</b>
      </div>
      <span class="aside">Profile</span>
      <span class="aside">Points</span>
    </div>
  );
}

export function Playing(props: Props): ComponentChildren {
  const { film, playthrough, play } = props;
  const { rating, choices } = playthrough;
  const keep = (count: number) => () => {
    play({ rating, choices: choices.slice(0, count) });
  };
  const tools = (
    <>
      <select
        aria-label="Rating"
        value={rating}
        onChange={(event) => {
          play({ rating: Number(event.currentTarget.value), choices });
        }}
      >
        {range(film.ratings).map((index) => (
          <option key={index} value={index + 1}>
            Rating {index + 1}
          </option>
        ))}
      </select>
      <div class="buttons">
        <button disabled={choices.length === 0} onClick={keep(choices.length - 1)}>
          Back
        </button>
        <button disabled={choices.length === 0} onClick={keep(0)}>
          Restart
        </button>
      </div>
    </>
  );
  return (
    <Panel title="Play" class="playing" tools={tools}>
      <Transcript {...props} />
      <Choices {...props} />
      <Viewer {...props.screening} />
    </Panel>
  );
}
