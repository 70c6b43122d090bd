// What embed.js writes as peg_bg.js.

declare const base64: string;
export default base64;
