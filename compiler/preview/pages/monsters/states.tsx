import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { at } from "../common/lists.ts";
import { PlaceLink, usePlaces } from "../common/places.tsx";
import { Chooser } from "./chooser.tsx";
import type { Monster, Transition } from "./data.ts";
import { Diagram, nameOf } from "./diagram.tsx";
import { type Standpoint, type Statement, statementsOf } from "./statements.ts";

interface Props {
  monsters: Monster[];
  monster: Monster;
  choose: (name: string) => void;
  current?: number | undefined;
  /** Absent without a replay. */
  standpoint?: Standpoint;
}

/** A monster's diagram. An arrow leads to the statement that ran, and the others that make it are listed below. */
export function States({ monsters, monster, choose, current, standpoint }: Props): ComponentChildren {
  const { reveal } = usePlaces();
  const [pressed, setPressed] = useState<{ transition: Transition; statements: Statement[] } | undefined>(undefined);
  const onArrow = (transition: Transition) => {
    const statements = statementsOf(monster, transition, standpoint);
    setPressed({ transition, statements });
    reveal(at(statements, 0).place);
  };
  const tools = (
    <>
      <PlaceLink place={monster.place} />
      <Chooser label="Monster" among={monsters} chosen={monster.name} choose={choose} />
    </>
  );
  const history = ({ passage }: Statement) =>
    passage === undefined ? "does not run in the ticks shown" : `${passage.who}, at tick ${passage.tick}`;
  return (
    <Diagram {...{ monster, current, onArrow, tools }}>
      {pressed !== undefined && pressed.statements.length > 1 && monster.transitions.includes(pressed.transition) && (
        <ul
          class="statements aside"
          aria-label={`The statements that lead from ${nameOf(monster, pressed.transition)}`}
        >
          {pressed.statements.map((statement) => (
            <li key={String(statement.place)}>
              <PlaceLink place={statement.place} /> {standpoint !== undefined && history(statement)}
            </li>
          ))}
        </ul>
      )}
    </Diagram>
  );
}
