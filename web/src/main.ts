import { byId } from "./dom";
import { Jogak } from "./jogak";
import { SolveTab } from "./solve/tab";
import { say, switchTongue, translateDocument } from "./words/say";

type Tab = "solve" | "check";

async function start(): Promise<void> {
  const jogak = await Jogak.load();
  const solve = new SolveTab(jogak);
  let opening: Promise<void> | undefined;

  // The editor and the runners are most of the page's code, so they wait until they are wanted.
  async function openCheck(): Promise<void> {
    const { CheckTab } = await import("./check/tab");
    new CheckTab(await jogak.another(), (grids) => {
      history.pushState(null, "", "#solve");
      show("solve");
      solve.open(grids);
      scrollTo(0, 0);
    });
  }

  function show(tab: Tab): void {
    for (const name of ["solve", "check"]) {
      byId(`${name}-tab`).hidden = name !== tab;
      byId(`${name}-link`).ariaCurrent = name === tab ? "page" : null;
    }
    if (tab === "check") opening ??= openCheck().catch(showFailure);
  }

  function followAddress(): void {
    show(location.hash === "#check" ? "check" : "solve");
    if (/^#v\d/.test(location.hash)) solve.openLink(location.hash.slice(1));
  }

  addEventListener("hashchange", followAddress);
  followAddress();
}

function showFailure(error: unknown): void {
  byId("failure").textContent = say("The page could not start. Reload it, from a web server, in a browser of 2023 or later. ({0})", String(error));
}

translateDocument();
byId("tongue").onclick = switchTongue;
start().catch(showFailure);
