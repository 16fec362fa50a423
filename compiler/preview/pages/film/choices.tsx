// What the viewer can do next, or else how the film has ended.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { at } from "../common/lists.ts";
import { classes } from "../common/text.ts";
import { type Linking, StoryMessage, Subtitles } from "./links.tsx";
import type { Screening } from "./player.ts";
import { isHyper, segmentsOf } from "./takes.ts";

/**
 * The handlers of a button that another takes the place of when it is pressed. The second click of a double click, or a
 * key that is held down, would press that one too.
 */
function pressedOnce(press: () => void) {
  return {
    onClick: ({ detail: clicks }: MouseEvent) => {
      if (clicks <= 1) press();
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
  };
}

interface Props extends Linking {
  screening: Screening;
  choose: (choice: string) => void;
  /** Undoes all but so many choices. */
  keep: (count: number) => void;
}

function TooLate({ screening: { legs, tooLateAfter }, keep, film, onPick }: Props): ComponentChildren {
  if (tooLateAfter === null) return null;
  const fatal = tooLateAfter === 0 ? undefined : at(at(legs, tooLateAfter), 0);
  const asker = fatal && at(film.components, fatal.component);
  const since = asker ? `since \`${at(asker.links, fatal.link).name}\` at \`${asker.tag}\`` : "from the start";
  return (
    <p class="too-late error" role="alert">
      <StoryMessage text={`It is already too late: ${since}, no choices lead to an end.`} film={film} onPick={onPick} />{" "}
      {tooLateAfter > 0 && (
        <button
          class="link"
          {...pressedOnce(() => {
            keep(tooLateAfter - 1);
          })}
        >
          Go back to that choice
        </button>
      )}
    </p>
  );
}

function Ending({ screening: { legs, fault }, film, onPick }: Props): ComponentChildren {
  const name = legs
    .flat()
    .flatMap(({ component, isSkipped }) => (isSkipped ? [] : (at(film.components, component).ending ?? [])))
    .at(-1);
  return (
    <p class={classes({ ending: true, error: fault !== "" })} tabIndex={-1}>
      {fault === "" ? (
        `The end${name === undefined || name === "" ? "" : `: ${name}`}`
      ) : (
        <StoryMessage text={`Stuck: ${fault}.`} film={film} onPick={onPick} />
      )}
    </p>
  );
}

function Offers({ film, screening: { at: id, offers }, choose }: Props): ComponentChildren {
  const here = at(film.components, id);
  return (
    <div class="choices" role="group" aria-label="Choices">
      <h3>{here.caption === "" ? here.tag : here.caption}</h3>
      {isHyper(here) && <Subtitles segments={segmentsOf(here, at(offers, 0).track)} />}
      {offers.map(({ choice, link, isBlocked }, index) => {
        const { to, label } = at(here.links, link);
        const target = to === null ? "" : `→ ${at(film.components, to).tag}`;
        return (
          <button
            key={index}
            class="offer"
            disabled={isBlocked}
            {...pressedOnce(() => {
              choose(choice);
            })}
          >
            <b>{choice}</b> <span>{isBlocked ? "blocked at this rating" : label === "" ? target : label}</span>
          </button>
        );
      })}
    </div>
  );
}

export function Choices(props: Props): ComponentChildren {
  const { screening } = props;
  // The button that was pressed may be gone, and the keyboard would lose its place.
  const wasPressed = useRef(false);
  useLayoutEffect(() => {
    if (wasPressed.current || document.activeElement?.matches(":disabled") === true)
      document.querySelector<HTMLElement>(".offer:enabled, .ending")?.focus();
    wasPressed.current = false;
  }, [screening]);
  const choose = (choice: string) => {
    wasPressed.current = true;
    props.choose(choice);
  };
  const keep = (count: number) => {
    wasPressed.current = true;
    props.keep(count);
  };
  return (
    <>
      <TooLate {...props} keep={keep} />
      {screening.offers.length === 0 ? <Ending {...props} /> : <Offers {...props} choose={choose} />}
    </>
  );
}
