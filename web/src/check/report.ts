// The judge's report, as elements.

import { button, type Content, copy, make } from "../dom";
import { caseFigure } from "../figure";
import type { Case } from "../jogak";
import { say, sentence, translate } from "../words/say";
import { type Report, type Sample, SECONDS_FOR_A_CASE } from "./judge";

export interface CaseActions {
  open(item: Case): void;
  asCode(item: Case): string;
}

function meaning(verdict: Report["verdict"]): string {
  return {
    AC: say("Accepted"), WA: say("Wrong answer"), RE: say("Runtime error"),
    TLE: say("Time limit exceeded"), MLE: say("Memory limit exceeded"), CE: say("Compile error"),
  }[verdict];
}

function block(heading: string, text: string | null | undefined): Content {
  return text && make("div", "stack", make("h3", "", heading), make("pre", "", text));
}

function sampleCard(sample: Sample, title: string, actions: CaseActions): HTMLElement {
  return make("div", sample.table.length > 12 ? "sample stack large" : "sample stack",
    make("h3", "", title),
    caseFigure(sample),
    make("p", "", sample.got === null ? say("Expected {0}, and got no answer.", sample.expected) : say("Expected {0}, and got {1}.", sample.expected, sample.got)),
    make("div", "row",
      button(say("Open in Solve"), () => actions.open(sample)),
      button(say("Copy as code"), () => copy(actions.asCode(sample)))));
}

function groupList({ groups }: Report): Content {
  const items = groups.filter(({ run }) => run > 0).map(({ name, run, passed }) =>
    make("li", passed < run ? "fails" : "", `${passed < run ? "✗" : "✓"} ${translate(name)} ${passed}/${run}`));
  return items.length > 0 && make("div", "stack", make("h3", "", say("Cases passed, by kind")), make("ul", "groups", ...items));
}

export function reportView(report: Report, source: string, actions: CaseActions): Content[] {
  const { verdict, counterexample, nearest, line, hint, step } = report;
  return [
    make("h2", verdict === "AC" ? "verdict passes" : "verdict", make("span", "", verdict), meaning(verdict)),
    verdict === "AC" && make("p", "", say("All {0} cases passed. The slowest took {1} s of the {2} allowed.", report.cases, report.seconds, SECONDS_FOR_A_CASE)),
    report.cause && make("p", "", sentence(report.cause)),
    report.timingSentence && make("p", "", sentence(report.timingSentence)),
    line !== null && block(verdict === "TLE" ? say("When it was stopped, it was at line {0}", line) : say("At line {0}", line), source.split("\n")[line - 1]?.trim()),
    hint && make("div", "note hint", make("h3", "", step ? say("Hint: {0}", translate(step)) : say("Hint")), make("p", "", translate(hint))),
    counterexample && make("div", "samples",
      sampleCard(counterexample, say("✗ It fails on this case"), actions),
      nearest && sampleCard(nearest, say("✓ It passes on this one"), actions)),
    block(say("Messages"), report.messages),
    block(say("It printed"), report.output),
    groupList(report),
  ];
}
