// The panel in which the film is played: what has passed, the choices, and the viewer.
import type { ComponentChildren } from "preact";

import { at, range } from "../common/lists.ts";
import { Panel } from "../common/panel.tsx";
import { counted } from "../common/text.ts";
import { Choices } from "./choices.tsx";
import type { Playthrough } from "./data.ts";
import type { Linking } from "./links.tsx";
import type { Screening } from "./player.ts";
import type { Watch } from "./takes.ts";
import { Transcript } from "./transcript.tsx";

interface Props extends Linking {
  screening: Screening;
  /** After an edit, or at another rating, its last choices may no longer fit. They are kept until another is made. */
  playthrough: Playthrough;
  play: (playthrough: Playthrough, isChoice?: boolean) => void;
  watch: Watch;
}

function Viewer({ screening: { profile, points }, film: { traits } }: Props): ComponentChildren {
  const greatest = Math.max(10, ...profile.map(Math.abs));
  return (
    <div class="viewer">
      <div role="group" aria-label="Profile" class="profile">
        {profile.map((score, index) => (
          <div key={index} class="score">
            {at(traits, index) !== "" && <span class="aside">{at(traits, index)} </span>}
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
  const { film, onPick, screening, playthrough, play, watch } = props;
  const { rating, choices } = playthrough;
  const made = screening.legs.length - 1;
  const keep = (count: number) => {
    play({ rating, choices: choices.slice(0, count) });
  };
  const choose = (choice: string) => {
    play({ rating, choices: [...choices.slice(0, made), choice] }, true);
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
        <button
          disabled={made === 0}
          onClick={() => {
            keep(made - 1);
          }}
        >
          Back
        </button>
        <button
          disabled={choices.length === 0}
          onClick={() => {
            keep(0);
          }}
        >
          Restart
        </button>
      </div>
    </>
  );
  return (
    <Panel title="Play" class="playing" tools={tools}>
      <Transcript film={film} onPick={onPick} screening={screening} watch={watch} />
      <Choices film={film} onPick={onPick} screening={screening} choose={choose} keep={keep} />
      {choices.length > made && (
        <p class="aside unused">
          Kept for later: {counted(choices.length - made, "choice")} that cannot be made here, starting with{" "}
          <code>{at(choices, made)}</code>.
        </p>
      )}
      <Viewer {...props} />
    </Panel>
  );
}
