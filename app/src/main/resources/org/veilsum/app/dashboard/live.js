// Swaps in the page that the party draws now. A reload would do as much, but once the party has ended it would leave
// the browser's error page in place of the last thing known.
"use strict";

let shown = "";
let heard = new Date();

async function refresh() {
  try {
    const answer = await fetch(location.pathname, { signal: AbortSignal.timeout(10000) });
    const html = await answer.text();
    if (html !== shown) {
      const page = new DOMParser().parseFromString(html, "text/html");
      document.body.replaceChildren(...page.querySelector("main").parentNode.children);
      shown = html;
    }
    heard = new Date();
  } catch {
    shown = "";
    if (!document.getElementById("silent")) {
      const warning = Object.assign(document.createElement("p"), { id: "silent", className: "warning", role: "alert" });
      warning.textContent = `This party has not answered since ${heard.toLocaleString()}, and the page shows that moment.`
        + " It has finished or stopped: “veilsum status” tells which.";
      document.querySelector("header").append(warning);
    }
  }
  setTimeout(refresh, 1000);
}

setTimeout(refresh, 1000);
