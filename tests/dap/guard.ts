import type { TestContext } from "node:test";

import { Editor, lineOf } from "./editor.ts";

/** Guard 0 fires in ticks 3 and 5, and rests in tick 7. Guard 1 does each a tick later. */
export const guard = `monster Guard {
  var ammo = 2
  var route = [vec(1, 2), vec(3, 4), vec(5, 6)]

  start state patrol {
    let pause = 3 + id
    wait pause
    goto attack
  }

  state attack {
    fire(1)
    wait 2
    if ammo == 0 { goto rest }
  }

  final state rest { print("rests") }

  fn fire(shots: int) {
    // Nothing runs on this line.
    ammo -= shots
    print("bang", ammo)
  }
}

test "fires twice" {
  let guard = spawn Guard()
  wait 6
  expect guard.ammo == 0
}

test "never runs out" {
  let guard = spawn Guard()
  wait 6
  expect guard.ammo > 0
}
`;

export const at = (text: string): number => lineOf(guard, text);

/** An editor that has launched the guard, and has yet to send `configurationDone`. */
export async function withGuard(test: TestContext, settings: object = {}): Promise<Editor> {
  const editor = new Editor(test, { "guard.sbl": guard });
  await editor.open("guard.sbl", settings);
  return editor;
}
