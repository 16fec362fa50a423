// Makes films for the viewer's tests, exports them, and serves them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import type { Scratch } from "../../vscode-extension/test/support.ts";

/** Gives the `file:` address of the site. */
export function exported(game: Scratch, film: string, folder = `sites/${path.parse(film).name}`): string {
  assert.match(game.gfc("export", film, "-o", folder), /^wrote \d+ files? to /);
  return pathToFileURL(game.at(`${folder}/index.html`)).href;
}

/** Makes a clip or a sound from one of ffmpeg's own sources. */
export function synthesise(game: Scratch, name: string, source: string, ...options: string[]): void {
  execFileSync("ffmpeg", ["-loglevel", "error", "-y", "-f", "lavfi", "-i", source, ...options, game.write(name, "")]);
}

export function makeClip(game: Scratch, name: string, seconds: number): void {
  synthesise(game, name, `testsrc=size=160x90:rate=25:duration=${seconds}`, "-pix_fmt", "yuv420p");
}

/** A record of a master list. */
export function film(type: string, tag: string, links: string, ...lines: string[]): string {
  return [`FILM ${tag}`, `TYPE ${type}`, `LINK ${links}`, ...lines, ""].join("\n");
}

/** A track of one segment. */
export function says(subtitle: string, voice = "", lastFrame = 49): string {
  return `TRACK\n0 ${lastFrame} "${voice}" "${subtitle}"`;
}

/**
 * The plainest of hosts: it knows no media types, and ignores a request's range. In a folder `unstreamed` it refuses
 * such a request. Gives its address.
 */
export async function serve(game: Scratch): Promise<string> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    if (pathname.startsWith("/unstreamed/") && request.headers.range !== undefined) {
      response.writeHead(501).end();
      return;
    }
    const file = game.at(pathname.replace(/\/$/, "/index.html"));
    readFile(file).then(
      (bytes) =>
        response
          .setHeader("Content-Type", file.endsWith(".html") ? "text/html" : "application/octet-stream")
          .end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => {
    server.close().closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
