// The types that a game sees. The file that `gfc build --bindings typescript` writes fills in their parameters.

/** The number of a monster, or of something of the game's own. 0 is `none`. */
export type Entity = number;

export interface Vec {
  readonly x: number;
  readonly y: number;
}

export interface Vec3 extends Vec {
  readonly z: number;
}

/** What an extern action answers. It is called again in each tick while it answers "running". */
export type Progress = "running" | "done" | "failed";

/** What an extern action that has a result answers. */
export type ProgressTo<Result> = "running" | "failed" | { readonly done: Result };

/** One call of an extern action. */
export interface Call {
  /** How many times the action has been called before. */
  readonly elapsed: number;
  /** The game's own: an unsigned 32-bit integer that starts at 0, and is saved. Set it before the extern returns. */
  user: number;
}

/** Settings that may be left out. Every object inherits names such as `toString`, and those count as left out. */
export type Optional<Values> = {
  // eslint-disable-next-line @typescript-eslint/no-wrapper-object-types -- it is what tsc takes those names from.
  readonly [Name in keyof Values]?: Values[Name] | undefined | (Name extends keyof Object ? Object[Name] : never);
};

/** The settings of a monster that has none, or the arguments of an event that has none. */
export type Nothing = Readonly<Record<string, never>>;

/** The types of one program. */
export interface Game {
  monster: { readonly kind: string; readonly entity: Entity };
  /** By kind. */
  settings: object;
  /** These two have the arguments of each event, by its name. */
  events: object;
  internalEvents: object;
  externs: object;
}

/**
 * A monster of a world. Each property but `entity`, `world` and `exists` is read from the world when it is used, and
 * throws once the monster is gone.
 */
export interface Monster<G extends Game> {
  readonly entity: Entity;
  readonly world: World<G>;
  /** False once it has been removed, a load has replaced it, or its world has been disposed of. */
  readonly exists: boolean;
  readonly kind: string;
  readonly state: string;
  readonly status: "running" | "stopped" | "trapped";
  /** Its variables, parameters and extern vars. Only extern vars can be written. */
  readonly vars: object;
  /** In one of its externs, counts slow work against its limit for the tick. A step is about a nanosecond. */
  charge(steps: number): void;
}

/** One of these events, with its arguments. */
export type EventOf<Events> = {
  [Name in keyof Events]: { readonly name: Name; readonly values: Events[Name] };
}[keyof Events];

/** Something that the game would otherwise miss. `message` is a line for a log. */
export type Report<G extends Game> = { readonly message: string } & (
  | { readonly news: "print"; readonly monster: G["monster"]; readonly text: string }
  | { readonly news: "trap" | "restart" | "mistake"; readonly monster: G["monster"] }
  | { readonly news: "spawn"; readonly monster: G["monster"]; readonly spawner: Entity }
  | {
      readonly news: "no-target" | "storm";
      /** 0 for the game. */
      readonly sender: Entity;
      readonly target: Entity;
      readonly event: EventOf<G["events"]> | EventOf<G["internalEvents"]>;
    }
  | { readonly news: "dropped"; readonly sender: Entity; readonly target: Entity }
);

/** The result of a load or a reload. */
export interface Loaded {
  /** After "refused", nothing has changed. After "restarted", at least one monster starts a state again. */
  readonly outcome: "refused" | "exact" | "migrated" | "restarted";
  /** A line for each thing that was refused, restarted or not kept. */
  readonly why: string;
}

export interface WorldOptions<G extends Game> {
  /** For `random`: an unsigned 32-bit integer, and 0 if it is left out. */
  readonly seed?: number;
  /** Without it, prints and troubles go to the console. */
  readonly onReport?: (report: Report<G>) => void;
}

/** Bytecode that has been verified. It holds none of the runtime's memory, so there is nothing to dispose of. */
export interface Program<G extends Game> {
  /** The ticks in a second. */
  readonly tickRate: number;
  /** Throws if `externs` lacks one. They are called as its methods. */
  createWorld(externs: G["externs"], options?: WorldOptions<G>): World<G>;
}

/** The last argument of a call, which can be left out if it need have nothing in it. */
export type Values<Given> = Nothing extends Given ? [values?: Given] : [values: Given];

export type MonsterOfKind<G extends Game, Kind> = Extract<G["monster"], { readonly kind: Kind }>;

/**
 * Keeps monsters, ticks them and delivers their events.
 *
 * If an extern or the listener throws, the call that ran it still does all its work, and then throws that error, or an
 * AggregateError if there were several. They cannot tick, save, load, reload or dispose of the world, nor start or
 * stop its recording.
 */
export interface World<G extends Game> {
  /** The ticks in a second, for the program that it runs now. */
  readonly tickRate: number;
  /** How many ticks it has run. */
  readonly ticks: number;

  /** Adds a monster, with values for its parameters, `var`s and extern vars. */
  spawn<Kind extends keyof G["settings"]>(kind: Kind, ...settings: Values<G["settings"][Kind]>): MonsterOfKind<G, Kind>;
  /** The same, for a game that numbers its own entities. It must not give a number to a second monster. */
  spawnAs<Kind extends keyof G["settings"]>(
    entity: Entity,
    kind: Kind,
    ...settings: Values<G["settings"][Kind]>
  ): MonsterOfKind<G, Kind>;
  /** Cancels the monster's actions, runs its `defer` blocks and removes it. It does nothing if there is no such monster. */
  remove(monster: G["monster"] | Entity): void;
  /** Gives the same object each time, for as long as the monster exists. */
  get(entity: Entity): G["monster"] | undefined;
  /** The monsters, in the order in which they run. */
  list(): G["monster"][];

  /** Runs each monster, and then delivers the events that are waiting. */
  tick(): void;
  /** Queues an event. */
  post<Name extends keyof G["events"]>(
    target: G["monster"] | Entity,
    event: Name,
    ...values: Values<G["events"][Name]>
  ): void;

  /** The monsters and the events that are waiting, in the same bytes as on every other target. */
  save(): Uint8Array<ArrayBuffer>;
  /** Replaces all that the world holds with a save from this build or another. */
  load(save: Uint8Array | ArrayBuffer): Loaded;
  /** Moves the monsters to other code. A trapped monster runs again. */
  reload(program: Program<G>): Loaded;
  /**
   * Starts to record the world for gfc's debugger, and keeps the latest ticks that fit in `mostBytes` of memory, or else
   * in 16 MiB. It throws if that is too little, or if the bytecode was built without `--record`.
   */
  record(mostBytes?: number): void;
  /** The bytes of a `.nird` file, with all that has been recorded so far. None unless `record` has been called. */
  recording(): Uint8Array<ArrayBuffer>;
  /** Ends the recording, and frees its memory. */
  stopRecording(): void;
  /** Frees the world's memory, and calls no extern. Any later use of the world throws, but for another `dispose`. */
  dispose(): void;
}

/** Verifies the bytes of a .sbc file. It rejects them if they are damaged, or do not agree with the bindings. */
export type LoadProgram<G extends Game> = (bytecode: Uint8Array | ArrayBuffer) => Promise<Program<G>>;
