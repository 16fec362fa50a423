import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import { at } from "../common/lists.ts";
import { Panel } from "../common/panel.tsx";
import { PlaceLink, usePlaces } from "../common/places.tsx";
import { startPage } from "../common/shell.tsx";
import { Transport, useClock } from "../common/transport.tsx";
import { Arena } from "./arena.tsx";
import { type Bestiary, type Monster, type Replay, valueAt } from "./data.ts";
import { Diagram } from "./diagram.tsx";
import { FirstPerson } from "./first_person.tsx";
import { headingsOf, momentOf } from "./moment.ts";
import { Log, Roster } from "./panels.tsx";
import "./style.css";

interface ChooserProps {
  label: string;
  among: { name: string }[];
  chosen: string;
  choose: (name: string) => void;
}

function Chooser({ label, among, chosen, choose }: ChooserProps): ComponentChildren {
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={(event) => {
        choose(event.currentTarget.value);
      }}
    >
      {among.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}

interface StatesProps {
  monsters: Monster[];
  monster: Monster;
  current?: number | undefined;
  choose: (name: string) => void;
}

function States({ monsters, monster, current, choose }: StatesProps): ComponentChildren {
  const tools = (
    <>
      <PlaceLink place={monster.place} />
      <Chooser label="Monster" among={monsters} chosen={monster.name} choose={choose} />
    </>
  );
  return (
    <Panel title="States" class="states" tools={tools}>
      <Diagram monster={monster} current={current} />
    </Panel>
  );
}

/** Choices are kept by name, so that they outlast an edit. */
function Replayed({
  bestiary,
  replay,
  chooser,
}: {
  bestiary: Bestiary;
  replay: Replay;
  chooser: ComponentChildren;
}): ComponentChildren {
  const { reveal } = usePlaces();
  const { monsters } = bestiary;
  const { bodies, walls } = replay;
  const clock = useClock(replay.lastTick, bestiary.tickRate);
  const moment = useMemo(() => momentOf(bestiary, replay, clock.now), [replay, clock.now]);
  const [choice, setChoice] = useState<{ body?: string; monster?: string }>({});
  useLayoutEffect(() => {
    setChoice({});
  }, [replay.name]);
  const [eyes, setEyes] = useState({ of: "", turn: 0 });
  const indexOf = (name: string | undefined, fallback: number) => {
    const found = bodies.findIndex((body) => body.name === name);
    return found < 0 ? fallback : found;
  };
  const [selected, viewing] = [indexOf(choice.body, 0), indexOf(eyes.of, bodies.length - 1)];
  const headings = useMemo(() => headingsOf(replay, viewing), [replay, viewing]);
  const viewer = { body: viewing, heading: at(headings, clock.now) + eyes.turn };
  const body = at(bodies, selected);
  const monster =
    monsters.find(({ name }) => name === choice.monster) ?? at(monsters, body.monster ?? at(bodies, 0).monster ?? 0);
  const current =
    body.monster !== null && monsters[body.monster] === monster ? valueAt(body.state, clock.now) : undefined;

  const onPick = (picked: number) => {
    const { name, monster: kind, state } = at(bodies, picked);
    setChoice({ body: name });
    if (kind !== null) reveal(at(at(monsters, kind).states, valueAt(state, clock.now) ?? 0).place);
  };
  const chooseMonster = (name: string) => {
    setChoice({
      monster: name,
      body: (bodies.find((other) => monsters[other.monster ?? -1]?.name === name) ?? body).name,
    });
  };
  const turn = (radians: number) => {
    setEyes((old) => ({ ...old, turn: old.turn + radians }));
  };
  const panel = { replay, moment, clock, selected, onPick };
  const eyeChooser = (
    <Chooser
      label="Eyes"
      among={bodies}
      chosen={at(bodies, viewing).name}
      choose={(of) => {
        setEyes({ of, turn: 0 });
      }}
    />
  );
  return (
    <>
      <div class="split">
        <div class="board">
          {walls !== null && <Arena key={replay.name} {...{ walls, moment, selected, viewer, onPick }} />}
          <States {...{ monsters, monster, current }} choose={chooseMonster} />
        </div>
        <div class="side">
          {walls !== null && (
            <Panel title="First person" tools={eyeChooser}>
              <FirstPerson {...{ walls, moment, viewer, turn, onPick }} />
            </Panel>
          )}
          <Roster {...panel} />
          <Log {...panel} />
        </div>
      </div>
      <Transport clock={clock} unit="tick">
        {chooser}
      </Transport>
    </>
  );
}

function hasTrap({ bodies }: Replay): boolean {
  return bodies.some(({ status }) => status.at(-1)?.[1] === "trapped");
}

function MonstersPage({ view: bestiary }: { view: Bestiary }): ComponentChildren {
  const { monsters } = bestiary;
  const replays = bestiary.replays.filter(({ bodies }) => bodies.length > 0);
  const [chosen, choose] = useState("");
  const replay = replays.find(({ name }) => name === chosen) ?? replays.find(hasTrap) ?? replays[0];
  if (replay === undefined) {
    const monster = monsters.find(({ name }) => name === chosen) ?? at(monsters, monsters.length - 1);
    return <States {...{ monsters, monster, choose }} />;
  }
  const chooser = replays.length > 1 && <Chooser label="Replay" among={replays} chosen={replay.name} choose={choose} />;
  return <Replayed {...{ bestiary, replay, chooser }} />;
}

startPage("monsters", MonstersPage);
