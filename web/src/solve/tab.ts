// The text is the case. Drawing rewrites the text, and everything else is read from it.

import example from "../../../examples/example.json";
import { byId, copy, decode, fill, make, onDroppedFile, save } from "../dom";
import type { Grid, InputError, Jogak, Pair, Solved } from "../jogak";
import { inEachTongue, say, sentence } from "../words/say";
import { censusCards, regionCaption, stepCaption } from "./captions";
import { asText, gridsOf, resized } from "./grids";
import { decodeLink, encodeLink } from "./link";
import { type Spot, Step } from "./painter";
import { Stage } from "./stage";

const MAX_DRAWN_SIDE = 100;
const MAX_EDITED_BYTES = 1 << 20;
const MAX_FILE_BYTES = 1 << 29;
const TYPING_PAUSE_MS = 900;
const PLAYED_STEP_MS = 1900;

export class SolveTab {
  private readonly text = byId<HTMLTextAreaElement>("case");
  private readonly size = byId<HTMLInputElement>("size");
  private readonly caseNumber = byId<HTMLInputElement>("case-number");
  private readonly stage = new Stage(byId("stage"), { draw: (...stroke) => this.draw(...stroke), point: () => this.showCaptions() });
  private readonly steps = [...byId("steps").querySelectorAll("button")];
  private readonly earlier: string[] = [];
  /** A text that would make the box crawl. It stands in for the box, which is left empty. */
  private large?: { name: string; bytes: Uint8Array };
  private reading!: Solved | InputError;
  private solved?: Solved;
  private grids?: Pair<Grid>;
  private ink = 0;
  private player = 0;
  private resizer = 0;

  constructor(private jogak: Jogak) {
    this.text.value ||= asText([example.game_board, example.table]);
    this.listenToText();
    this.listenToTools();
    this.listenToSharing();
    this.setDrawing(matchMedia("(pointer: fine)").matches);
    this.solve();
    this.goTo(Step.Match);
    inEachTongue(() => this.show());
  }

  open(grids: Pair<Grid>): void {
    this.replaceText(asText(grids));
  }

  openLink(link: string): void {
    const grids = decodeLink(link);
    if (grids) this.open(grids);
    else this.refuse(say("This link is cut short or damaged, so its case cannot be opened."));
  }

  private listenToText(): void {
    this.text.oninput = () => {
      this.large = undefined;
      this.forgetLink();
      this.solve();
    };
    this.text.onpaste = (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (pasted.length <= MAX_EDITED_BYTES) return;
      event.preventDefault();
      this.replaceText("", { name: say("The pasted text"), bytes: new TextEncoder().encode(pasted) });
    };
    this.text.onscroll = () => byId("marks").scrollTo(this.text.scrollLeft, this.text.scrollTop);
    this.caseNumber.oninput = () => this.solve();
    const picker = byId<HTMLInputElement>("file");
    byId("open").onclick = () => picker.click();
    picker.onchange = () => picker.files?.[0] && this.openFile(picker.files[0]).then(() => (picker.value = ""));
    onDroppedFile(byId("solve-tab"), (file) => this.openFile(file));
  }

  private listenToTools(): void {
    this.steps.forEach((button, step) => (button.onclick = () => this.goTo(step)));
    byId("play").onclick = () => this.play(Step.Find);
    byId("draw").onclick = () => this.setDrawing(!this.stage.isDrawing);
    byId("undo").onclick = () => this.setText(this.earlier.pop() ?? "");
    byId("smaller").onclick = () => this.resize(this.size.valueAsNumber - 1);
    byId("larger").onclick = () => this.resize(this.size.valueAsNumber + 1);
    // After a pause, so that typing 50 does not first cut the grids to 5.
    this.size.oninput = () => {
      clearTimeout(this.resizer);
      this.resizer = window.setTimeout(() => this.resize(this.size.valueAsNumber), TYPING_PAUSE_MS);
    };
    byId("clear").onclick = () => this.open(resized([[], []], this.size.valueAsNumber || 6));
    byId("random").onclick = () => {
      const { game_board, table } = this.jogak.randomCase(this.size.valueAsNumber || 6, Math.random() * 2 ** 32);
      this.open([game_board, table]);
    };
  }

  private listenToSharing(): void {
    const languages = this.jogak.languages();
    const form = byId<HTMLSelectElement>("form");
    form.append(...languages.map(({ title }) => new Option(title)));
    byId("copy").onclick = () => copy(this.jogak.print(languages[form.selectedIndex - 1]));
    byId("save").onclick = () => save("jogak.svg", this.jogak.picture(), "image/svg+xml");
    byId("share").onclick = () => {
      history.replaceState(null, "", `#${encodeLink(this.grids as Pair<Grid>)}`);
      return copy(location.href);
    };
  }

  private async openFile(file: File): Promise<void> {
    if (file.size > MAX_FILE_BYTES || file.type.startsWith("image/")) {
      return this.refuse(say("The page opens text files of up to 512 MB. For images and larger files, use the jogak command."));
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (bytes.length <= MAX_EDITED_BYTES) this.replaceText(decode(bytes));
    else this.replaceText("", { name: file.name, bytes });
  }

  private replaceText(text: string, large?: SolveTab["large"]): void {
    if (this.text.value && this.text.value !== text) this.earlier.push(this.text.value);
    this.caseNumber.value = "1";
    this.setText(text, large);
  }

  private setText(text: string, large?: SolveTab["large"]): void {
    this.text.value = text;
    this.large = large;
    this.solve();
    this.forgetLink();
  }

  /** An address that names another case would bring that one back at a reload. */
  private forgetLink(): void {
    if (/^#v\d/.test(location.hash) && location.hash.slice(1) !== (this.grids && encodeLink(this.grids))) {
      history.replaceState(null, "", "#solve");
    }
  }

  private draw(spots: Spot[], startsStroke: boolean): void {
    const { grids } = this;
    if (!grids) return;
    if (startsStroke) this.ink = 1 - grids[spots[0].side][spots[0].cell[0]][spots[0].cell[1]];
    for (const { side, cell: [row, column] } of spots) grids[side][row][column] = this.ink;
    if (startsStroke) this.open(grids);
    else this.setText(asText(grids));
  }

  private resize(size: number): void {
    if (this.grids && size >= 1) this.open(resized(this.grids, Math.min(Math.floor(size), MAX_DRAWN_SIDE)));
  }

  private setDrawing(isDrawing: boolean): void {
    this.stage.isDrawing = isDrawing;
    byId("draw").ariaPressed = String(isDrawing);
    byId("stage").classList.toggle("drawing", isDrawing);
  }

  private goTo(step: Step): void {
    clearTimeout(this.player);
    this.steps.forEach((button, index) => (button.ariaPressed = String(index === step)));
    this.stage.goTo(step);
    this.showCaptions();
  }

  private play(step: Step): void {
    this.goTo(step);
    if (step < Step.Match) this.player = window.setTimeout(() => this.play(step + 1), PLAYED_STEP_MS);
  }

  private solve(): void {
    clearTimeout(this.resizer);
    try {
      const bytes = this.large?.bytes ?? new TextEncoder().encode(this.text.value);
      this.reading = this.jogak.solve(bytes, Math.max(this.caseNumber.valueAsNumber || 1, 1) - 1);
    } catch {
      this.jogak.another().then((jogak) => (this.jogak = jogak));
      return this.refuse(say("This case needs more memory than the browser gives. Use the jogak command."));
    }
    this.grids = undefined;
    if (!("error" in this.reading)) {
      this.solved = this.reading;
      this.grids = gridsOf(this.solved);
      this.size.value = String(Math.max(...this.solved.sizes.flat()));
      this.caseNumber.value &&= String(Math.min(this.caseNumber.valueAsNumber, this.solved.cases));
      byId("solve-tab").classList.toggle("wide", this.size.valueAsNumber > 24 && Boolean(this.grids));
      if (this.solved.regions) this.stage.show(this.solved.sizes, this.solved.regions);
    }
    this.show();
  }

  private refuse(error: string): void {
    this.reading = { error, line: 0, column: 0 };
    this.grids = undefined;
    this.show();
  }

  private show(): void {
    const fault = "error" in this.reading ? this.reading : undefined;
    const solved = fault ? undefined : this.solved;
    this.text.placeholder = this.large ? say("{0} is too long to show here. Type or paste to replace it.", this.large.name) : "";
    this.text.ariaInvalid = String(Boolean(fault));
    byId("answer").textContent = solved ? String(solved.filled) : "?";
    byId("scene").inert = byId("sharing").inert = Boolean(fault);
    byId("drawing").hidden = !this.solved?.regions;
    byId("cases").hidden = !solved || solved.cases < 2;
    byId("case-count").textContent = `/ ${solved?.cases}`;
    byId<HTMLButtonElement>("undo").disabled = this.earlier.length === 0;
    for (const id of ["share", "save", "copy"]) byId<HTMLButtonElement>(id).disabled = !this.grids;
    this.showFault(fault);
    fill(byId("notes"), ...(solved ? notesOn(solved) : []).map((note) => make("p", "note", note)));
    if (solved) fill(byId("census"), ...censusCards(solved));
    this.showCaptions();
  }

  /** The mark is in a copy of the text that lies behind the box. */
  private showFault(fault?: InputError): void {
    const place = fault?.line ? say("Line {0}: ", fault.line) : "";
    byId("fault").textContent = fault ? place + sentence(fault.error) : "";
    if (!fault?.line || this.large) return byId("marks").replaceChildren();
    const { value } = this.text;
    const lineStart = value.split("\n", fault.line - 1).reduce((length, line) => length + line.length + 1, 0);
    const at = lineStart + [...value.slice(lineStart, lineStart + 2 * fault.column)].slice(0, Math.max(fault.column - 1, 0)).join("").length;
    const marked = /^(?:\w+|.)?/u.exec(value.slice(at, at + 40))?.[0] ?? "";
    const mark = make("mark", "", marked || " ");
    fill(byId("marks"), value.slice(0, at), mark, `${value.slice(at + marked.length)}\n\n`);
    byId("marks").scrollTo(this.text.scrollLeft, this.text.scrollTop);
    byId("fault").onclick = () => {
      this.text.focus();
      this.text.setSelectionRange(at, at + marked.length);
      this.text.scrollTo(mark.offsetLeft - this.text.clientWidth / 2, mark.offsetTop - this.text.clientHeight / 2);
    };
  }

  private showCaptions(): void {
    if (!this.solved) return;
    const { step } = this.stage;
    const sprite = step === Step.Normalise ? this.stage.chosen()[0] : this.stage.pointedSprite();
    byId("caption").textContent = stepCaption(step, this.solved);
    fill(byId("pointed"), ...(sprite ? regionCaption(step, sprite) : [say("Point at a hole to see its piece, or why it stays open.")]));
  }
}

function notesOn({ breach, passedLines, regions }: Solved): string[] {
  const lines = passedLines.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ");
  return [
    breach && `${say("The contest would not give this case.")} ${sentence(breach)}`,
    lines && say("A grid in a comment was passed over. Lines: {0}.", lines),
    !regions && say("Grids of more than {0} cells a side are solved and counted, but not drawn.", MAX_DRAWN_SIDE),
  ].filter((note): note is string => Boolean(note));
}
