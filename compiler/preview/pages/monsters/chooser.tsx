import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  /** Each is offered by its title, or else by its name. */
  among: readonly { name: string; title?: string }[];
  chosen: string;
  choose: (name: string) => void;
}

export function Chooser({ label, among, chosen, choose }: Props): ComponentChildren {
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={(event) => {
        choose(event.currentTarget.value);
      }}
    >
      {among.map(({ name, title = name }) => (
        <option key={name} value={name}>
          {title}
        </option>
      ))}
    </select>
  );
}
