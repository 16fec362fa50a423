import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  /** Beside the title. */
  tools?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Panel({ title, tools, class: look = "", children }: Props): ComponentChildren {
  return (
    <section class={`panel ${look}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

/** Names and their values, in two columns. */
export function Facts({ facts }: { facts: [string, ComponentChildren][] }): ComponentChildren {
  return (
    <dl class="facts">
      {facts.flatMap(([name, value]) => [<dt key={name}>{name}</dt>, <dd key={`${name}=`}>{value}</dd>])}
    </dl>
  );
}
