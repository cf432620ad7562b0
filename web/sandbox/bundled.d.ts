/** See bundling.ts. */
declare module '*?bundled' {
  const text: string;
  export default text;
}
