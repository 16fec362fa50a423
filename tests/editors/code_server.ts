import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, rmSync } from "node:fs";
import path from "node:path";

import { repository } from "../../vscode-extension/test/support.ts";
import { freshHome, patienceMilliseconds } from "./environment.ts";

const userSettings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

const running = new Set<ChildProcess>();

/** code-server is a tree of processes, which are ended as a group. */
function end(child: ChildProcess): void {
  if (running.delete(child) && child.pid !== undefined && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
}

process.prependListener("exit", () => {
  running.forEach(end);
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** Gives the match of the first output that fits. */
function outputOf(child: ChildProcess, expected: RegExp): Promise<string> {
  let output = "";
  return new Promise((resolve, reject) => {
    const fail = () => {
      reject(new Error(`code-server did not print ${String(expected)}:\n${output}`));
    };
    setTimeout(fail, patienceMilliseconds).unref();
    child.on("error", reject).on("close", fail);
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk) => {
        const match = expected.exec((output += String(chunk)));
        if (match) resolve(match[0]);
      });
    }
  });
}

export interface CodeServer {
  url: string;
  stop(): void;
}

/** VS Code on a free port of the loopback. It has `vsixWithGfc` installed, or else build/gfc.vsix and gfc on its PATH. */
export async function startCodeServer(trustsEveryFolder: boolean, vsixWithGfc?: string): Promise<CodeServer> {
  const { home, env } = freshHome();
  if (vsixWithGfc !== undefined) {
    // One that cannot serve hides any other on PATH.
    rmSync(home.at("bin/gfc"));
    home.write("bin/gfc", "#!/bin/sh\nexit 2\n", 0o755);
  }
  home.write("data/User/settings.json", JSON.stringify(userSettings));
  // The built-in extensions run on the server's side, and read the settings there.
  home.write("data/Machine/settings.json", JSON.stringify({ "telemetry.telemetryLevel": "off" }));
  copyFileSync(vsixWithGfc ?? path.join(repository, "build/gfc.vsix"), home.at("gfc.vsix"));
  // conda-forge's launcher splits its arguments at spaces, so every path is relative.
  const run = (...words: string[]) => {
    const child = spawn("code-server", ["--user-data-dir", "data", "--extensions-dir", "extensions", ...words], {
      cwd: home.path,
      // VSCODE_CLI keeps it from replacing PATH with a login shell's.
      env: { ...env, EXTENSIONS_GALLERY: "{}", VSCODE_CLI: "1" },
      detached: true,
    });
    running.add(child);
    return child;
  };

  const installer = run("--install-extension", "gfc.vsix");
  await Promise.all([outputOf(installer, /successfully installed/), once(installer, "close")]);
  const server = run(
    ...["--bind-addr", "127.0.0.1:0", "--auth", "none"],
    ...["--disable-telemetry", "--disable-update-check", "--disable-proxy"],
    ...(trustsEveryFolder ? ["--disable-workspace-trust"] : []),
  );
  return {
    url: await outputOf(server, /http:\/\/127\.0\.0\.1:\d+\//),
    stop: () => {
      end(server);
    },
  };
}
