import * as vscode from "vscode";

import { debugType } from "./launch.ts";
import { codeLines, expressionAt, type Piece, variableUses } from "./sbl_text.ts";

/** In any scheme, since a recording's own sources are not files. */
const sblDocuments = { language: "gfc-sbl" };

function rangeOf({ line, start, end }: Piece): vscode.Range {
  return new vscode.Range(line, start, line, end);
}

async function variablesOfFrame(session: vscode.DebugSession, frameId: number): Promise<Set<string>> {
  const { scopes } = (await session.customRequest("scopes", { frameId })) as {
    scopes: { variablesReference: number }[];
  };
  const names = new Set<string>();
  for (const { variablesReference } of scopes) {
    const answer = (await session.customRequest("variables", { variablesReference })) as {
      variables: { name: string }[];
    };
    for (const { name } of answer.variables) names.add(name);
  }
  return names;
}

/** Tells VS Code what to evaluate, beside the lines of a paused routine and under the mouse. */
export function provideDebugValues(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerInlineValuesProvider(sblDocuments, {
      async provideInlineValues(document, _viewPort, { frameId, stoppedLocation }) {
        const session = vscode.debug.activeDebugSession;
        if (session?.type !== debugType) return [];
        // The frame is gone if the user has stepped on meanwhile.
        const variables = await variablesOfFrame(session, frameId).catch(() => new Set<string>());
        return variableUses(codeLines(document.getText()), stoppedLocation.start.line, variables).map(
          (use) => new vscode.InlineValueEvaluatableExpression(rangeOf(use), use.text),
        );
      },
    }),
    vscode.languages.registerEvaluatableExpressionProvider(sblDocuments, {
      provideEvaluatableExpression(document, { line, character }) {
        const piece = expressionAt(codeLines(document.getText()), line, character);
        return piece && new vscode.EvaluatableExpression(rangeOf(piece));
      },
    }),
  );
}
