// For a solution that cannot run here: a file for Java, and small cases for any language.

import compile from "text:../../../src/run/languages/java/Compile.java";
import driver from "text:../../../src/run/languages/java/Driver.java";
import kit from "text:../../runtime/JogakCheck.java";
import { button, type Content, copy, make, save } from "../dom";
import { caseFigure } from "../figure";
import type { Case, Jogak } from "../jogak";
import { say } from "../words/say";
import type { CaseActions } from "./report";
import smallCases from "./small-cases.json";

/** One source file in ASCII, which every JDK reads alike whatever the system's encoding. */
function javaKit(jogak: Jogak): string {
  const cellsIn = ({ game_board, table }: Case): number => game_board.flat().filter((cell) => !cell).length + table.flat().filter(Boolean).length;
  const cases = jogak.allCases().map((puzzle) => ({ ...puzzle, cells: cellsIn(puzzle) }))
    .sort((a, b) => a.cells - b.cells || a.table.length - b.table.length)
    .map(({ game_board, table, expected }) => `"${expected} ${table.length} ${game_board.flat().join("")} ${table.flat().join("")}"`);
  const text = [kit, driver, compile].join("\n")
    .replace('"CASES"', cases.join(",\n        "))
    .replace(/say\("(.*?)"/g, (_, sentence) => `say(${JSON.stringify(say(sentence))}`);
  const HEADING = /^(?:package|import) .*\n/gm;
  const imports = new Set(text.match(HEADING)?.filter((line) => line.startsWith("import")));
  return ([...imports].sort().join("") + text.replace(HEADING, "").replace(/^public final/m, "final"))
    .replace(/[^\n -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function javaOffer(jogak: Jogak, source: () => string): Content[] {
  return [
    make("h2", "", say("Java is checked on your computer, with one file")),
    make("ol", "",
      make("li", "", say("Save JogakCheck.java and your code, as Solution.java, in one folder.")),
      make("li", "", say("In that folder, with a JDK of version 11 or later, run:"), make("pre", "", "java JogakCheck.java")),
      make("li", "", say("It prints a small case that your solution fails. Paste that into Solve to see how the right answer comes about."))),
    make("div", "row",
      button(say("Save JogakCheck.java"), () => save("JogakCheck.java", javaKit(jogak), "text/x-java"), "primary"),
      button(say("Save Solution.java"), () => save("Solution.java", source(), "text/x-java"))),
  ];
}

export function smallCasesOffer(actions: CaseActions): Content[] {
  const cards = smallCases.map((item, index) => make("div", "sample stack",
    make("h3", "", say("Case {0}: the answer is {1}", index + 1, item.expected)),
    caseFigure(item),
    make("div", "row",
      ...(["game_board", "table"] as const).map((name) => button(say("Copy {0}", name), () => copy(JSON.stringify(item[name])))),
      button(say("Open in Solve"), () => actions.open(item)))));
  return [
    make("h2", "", say("{0} small cases that catch most mistakes", smallCases.length)),
    make("p", "faint", say("Paste them into the contest's “add test case” box. Open one that fails in Solve to see why.")),
    make("div", "samples", ...cards),
  ];
}
