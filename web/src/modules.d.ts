declare module "built/runtime.wasm" {
  const base64: string;
  export default base64;
}
