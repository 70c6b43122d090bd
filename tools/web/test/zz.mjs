import { host, launch } from "./rig.js";
const { address, stop } = await host(process.argv[2]);
for (let i=0;i<3;i++){
const browser = await launch(); const page = await browser.newPage();
await page.addInitScript(()=>{window.L=[];const l=(x)=>L.push(x+" "+Math.round(performance.now()));l("init");
const c=WebAssembly.compile;WebAssembly.compile=(b)=>{l("bytes");return c(b).then(m=>(l("compiled"),m))};
const W=Worker;window.Worker=class extends W{constructor(...a){super(...a);l("new");this.addEventListener("message",e=>l("msg"))}};
let d;new MutationObserver(()=>{if(!d&&document.querySelector("main:not([hidden]) [data-spot]")){d=1;l("shown");document.getElementById("step").click()}}).observe(document,{subtree:true,childList:true,attributes:true})});
await page.waitForTimeout(1500);
await page.goto(address+"#accordion?pysol=11982",{waitUntil:"commit"}); await page.waitForTimeout(1500);
console.log(await page.evaluate(()=>L.join(", ")+" | "+performance.getEntriesByType("resource").filter(r=>/carrier|wasm|main|page.css|verdict/.test(r.name)).map(r=>r.name.split("/").pop()+" "+Math.round(r.startTime)+"-"+Math.round(r.responseEnd)).join(", ")));
await browser.close();} await stop();
