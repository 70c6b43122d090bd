// What embed.js writes as accordion_bg.js.

declare const base64: string;
export default base64;
