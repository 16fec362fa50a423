// What build.ts lets a page import, beside code.

declare module "players/*.wasm" {
  const base64: string;
  export default base64;
}

declare module "*.css";
