// The title screen, the pause, and the end.
import { range } from "../common/lists.ts";
import { FilmText, type Props, useFocus } from "./parts.tsx";
import { nameOfLanguage } from "./words.ts";

function Settings({ cinema, words }: Props) {
  const { languages, hasCensor, highestRating } = cinema.film;
  const toggle = (name: "hasSubtitles" | "hasTimeLimits", label: string) => (
    <label>
      <input
        type="checkbox"
        checked={cinema.store.kept[name]}
        onChange={({ currentTarget }) => {
          cinema.change({ [name]: currentTarget.checked });
        }}
      />
      {label}
    </label>
  );
  const remarks: Record<number, string> = { 1: ` (${words.mildest})`, [highestRating]: ` (${words.uncut})` };
  return (
    <div class="settings">
      {toggle("hasSubtitles", words.subtitles)}
      {toggle("hasTimeLimits", words.timeLimits)}
      {languages.length > 1 && (
        <label>
          {words.language}
          <select
            name="language"
            onChange={({ currentTarget }) => {
              cinema.change({ language: currentTarget.value });
            }}
          >
            {languages.map(({ code }, index) => (
              <option key={code} value={code} lang={code} selected={index === cinema.language}>
                {nameOfLanguage(code)}
              </option>
            ))}
          </select>
        </label>
      )}
      {hasCensor && cinema.mode === "title" && (
        <label>
          {words.rating}
          <select
            name="rating"
            value={cinema.rating}
            onChange={({ currentTarget }) => {
              cinema.change({ rating: Number(currentTarget.value) });
            }}
          >
            {range(highestRating).map((index) => (
              <option key={index} value={index + 1}>
                {index + 1}
                {remarks[index + 1]}
              </option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}

function Endings({ cinema, words }: Props) {
  const areFound = cinema.film.endings.map(({ tag }) => cinema.store.kept.endings.includes(tag));
  if (!areFound.includes(true)) return null;
  return (
    <section class="endings" aria-labelledby="endings">
      <h2 id="endings">{`${words.endingsFound}: ${areFound.filter(Boolean).length} / ${areFound.length}`}</h2>
      <ul>
        {areFound.map((isFound, index) =>
          isFound ? (
            <li key={index} class="found">
              <FilmText cinema={cinema} text={cinema.film.endings[index]?.name[cinema.language]} />
            </li>
          ) : (
            <li key={index}>
              <span role="img" aria-label={words.notFound}>
                ?
              </span>
            </li>
          ),
        )}
      </ul>
    </section>
  );
}

function Outcome({ cinema, words }: Props) {
  const index = cinema.film.endings.findIndex(({ tag }) => tag === cinema.ending);
  return (
    <>
      {index >= 0 && (
        <p class="outcome">
          <FilmText cinema={cinema} text={cinema.film.endings[index]?.name[cinema.language]} />
        </p>
      )}
      {cinema.place.points !== 0 && <p>{`${words.points}: ${cinema.place.points}`}</p>}
    </>
  );
}

/** The first is the main one. */
function actionsOf({ cinema, words }: Props): [label: string, act: () => void][] {
  const toTitle = cinema.showTitle.bind(cinema);
  const play = cinema.play.bind(cinema);
  const playFromStart = cinema.playFromStart.bind(cinema);
  if (cinema.mode === "title" && !cinema.canContinue) return [[words.play, play]];
  if (cinema.mode === "title") {
    return [
      [words.continue, play],
      [words.startAgain, playFromStart],
    ];
  }
  return [
    cinema.mode === "paused" ? [words.continue, cinema.resume.bind(cinema)] : [words.playAgain, playFromStart],
    [words.titleScreen, toTitle],
  ];
}

export function Menu({ cinema, words }: Props) {
  const { mode, saveNote, store } = cinema;
  // At the end the heading takes the focus, so that a key that was meant for the film does not start it again.
  const hasStopped = mode === "ended" || mode === "stuck";
  const heading = useFocus<HTMLHeadingElement>();
  const mainButton = useFocus<HTMLButtonElement>();
  const notes = [mode === "title" && saveNote, mode === "stuck" && mode, store.isRefused && ("cannotSave" as const)];
  return (
    <div class={`menu ${mode}`}>
      <h1 ref={hasStopped ? heading : null} tabIndex={-1}>
        {mode === "paused" ? (
          words.paused
        ) : mode === "ended" ? (
          words.theEnd
        ) : (
          <FilmText cinema={cinema} text={cinema.title} />
        )}
      </h1>
      {mode === "ended" && <Outcome cinema={cinema} words={words} />}
      <div id="notes" role="status">
        {notes.map((note) => note && <p key={note}>{words[note]}</p>)}
      </div>
      <div class="actions">
        {actionsOf({ cinema, words }).map(([label, act], index) => (
          <button
            key={index}
            class={index === 0 ? "main" : undefined}
            ref={index === 0 && !hasStopped ? mainButton : null}
            aria-describedby={index === 0 ? "notes" : undefined}
            onClick={act}
          >
            {label}
          </button>
        ))}
      </div>
      {!hasStopped && <Settings cinema={cinema} words={words} />}
      <Endings cinema={cinema} words={words} />
    </div>
  );
}
