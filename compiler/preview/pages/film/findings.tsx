// What story analysis found.
import type { ComponentChildren } from "preact";

import { Panel } from "../common/panel.tsx";
import type { Fault } from "./data.ts";
import { type Linking, StoryMessage, Tags } from "./links.tsx";

export function Faults({ showFault, ...linking }: Linking & { showFault: (fault: Fault) => void }): ComponentChildren {
  const { faults, components } = linking.film;
  const unreachable = components.flatMap(({ isUnreachable }, id) => (isUnreachable ? [id] : []));
  if (faults.length === 0 && unreachable.length === 0) return null;
  return (
    <Panel title="Faults" class="findings">
      <ul tabIndex={-1}>
        {faults.map((fault, index) => (
          <li key={index} class={fault.isDeadEnd ? "error" : "warning"}>
            <StoryMessage text={`${fault.summary.charAt(0).toUpperCase()}${fault.summary.slice(1)}.`} {...linking} />{" "}
            <button
              class="link"
              onClick={() => {
                showFault(fault);
              }}
            >
              {fault.playthrough === null ? "Show where" : "Show the playthrough"}
            </button>
          </li>
        ))}
        {unreachable.length > 0 && (
          <li class="warning">
            No playthrough reaches <Tags ids={unreachable} {...linking} />
          </li>
        )}
      </ul>
    </Panel>
  );
}
