// `./x lint` applies this to all the other folders of TypeScript too.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  {
    files: ["**/*.{ts,tsx}"],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-floating-promises": [
        "error",
        { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: ["test", "describe", "suite"] }] },
      ],
    },
  },
  {
    // These import bindings that gfc generates, so only tests/web has their types.
    files: ["examples/web/**/*.ts", "tests/web/game/**/*.ts"],
    extends: [typescript.configs.disableTypeChecked],
  },
  {
    // A game must define every extern, with its parameters, even where a test has no use for it.
    files: ["tests/web/game/**/*.ts"],
    rules: {
      "@typescript-eslint/no-empty-function": ["error", { allow: ["methods", "arrowFunctions"] }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", varsIgnorePattern: "^_" }],
    },
  },
);
