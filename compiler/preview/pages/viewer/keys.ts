import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Binds keys, by their lower-case names, wherever the focus is. A key that is held down acts once. Space and Enter are
 * left to a control that has the focus.
 */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      const act = latest.current[key];
      if (act === undefined || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
      const control =
        event.target instanceof Element ? event.target.closest("button:not(.hyper), input, select") : null;
      if (control !== null && (key === " " || key === "enter")) return;
      if (control instanceof HTMLSelectElement && key !== "escape") return;
      event.preventDefault();
      if (!event.repeat) act();
    };
    addEventListener("keydown", listen);
    return () => {
      removeEventListener("keydown", listen);
    };
  }, []);
}
