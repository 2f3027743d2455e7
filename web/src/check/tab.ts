import { button, byId, type Content, decode, fill, make, onDroppedFile } from "../dom";
import type { Grid, Jogak, Language, Pair } from "../jogak";
import { Lack } from "../runners/protocol";
import { keep, recall } from "../storage";
import { inEachTongue, say } from "../words/say";
import { Editor } from "./editor";
import { judge, Stage, TooSlow } from "./judge";
import { type LanguageName, recognise, SUPPORT, type Support } from "./languages";
import { javaOffer, smallCasesOffer } from "./offers";
import { type CaseActions, reportView } from "./report";
import type { Watcher } from "./workers";

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

export class CheckTab {
  private readonly choice = byId<HTMLSelectElement>("language");
  private readonly editor = new Editor(byId("editor"), recall("code") ?? "", { change: () => this.noteChange(), run: () => this.check() });
  private readonly languages: Language[];
  private readonly actions: CaseActions;
  private recognised = recognise(this.editor.text);
  private running?: AbortController;
  /** Makes what the last check has to say, in the page's language of the moment. */
  private finding?: () => Content[];

  constructor(private readonly jogak: Jogak, open: (grids: Pair<Grid>) => void) {
    this.languages = jogak.languages();
    this.actions = {
      open: ({ game_board, table }) => open([game_board, table]),
      asCode: ({ game_board, table }) => {
        jogak.solve(new TextEncoder().encode(JSON.stringify({ game_board, table })));
        return jogak.print(this.language);
      },
    };
    this.choice.append(...Object.keys(SUPPORT).map((name) => new Option(this.languages.find((language) => language.name === name)?.title, name)));
    this.choice.value = recall("language") ?? "";
    this.choice.value ||= "python";
    this.choice.onchange = () => this.noteLanguage();
    byId("run").onclick = () => this.check();
    byId("stop").onclick = () => this.running?.abort();
    onDroppedFile(byId("check-tab"), async (file) => (this.editor.text = decode(new Uint8Array(await file.arrayBuffer()))));
    this.noteLanguage();
    inEachTongue(() => this.show());
  }

  private get language(): Language | undefined {
    return this.languages.find(({ name }) => name === this.choice.value);
  }

  private get support(): Support {
    return SUPPORT[this.choice.value as LanguageName];
  }

  /** The language follows the code, but a choice stands until the code looks like another. */
  private noteChange(): void {
    keep("code", this.editor.text);
    const name = recognise(this.editor.text);
    if (!name || name === this.recognised) return;
    this.choice.value = this.recognised = name;
    queueMicrotask(() => this.noteLanguage());
  }

  private noteLanguage(): void {
    keep("language", this.choice.value);
    this.running?.abort();
    this.finding = undefined;
    this.editor.setGrammar(this.support.grammar());
    this.editor.mark(null);
    this.show();
  }

  private show(): void {
    const { runner } = this.support;
    (this.choice.lastElementChild as Element).textContent = say("Another language");
    byId("running").hidden = !runner;
    byId("run").hidden = Boolean(this.running);
    byId("stop").hidden = byId("progress").hidden = !this.running;
    if (!this.running) byId("status").textContent = "";
    const offers = (): Content[] => [...this.choice.value === "java" ? javaOffer(this.jogak, () => this.editor.text) : [], ...smallCasesOffer(this.actions)];
    fill(byId("report"), ...this.finding?.() ?? (runner ? this.introduction() : offers()));
  }

  private introduction(): Content[] {
    const { runtime } = this.support;
    const bytes = runtime && Object.values(RUNTIMES[runtime].sizes).reduce((sum, size) => sum + size);
    return [
      make("h2", "", say("Find the case that your solution fails")),
      make("ol", "",
        make("li", "", say("Paste your code just as you would submit it.")),
        make("li", "", say("It is run on cases that aim at the usual mistakes, and the first failure is made as small as possible.")),
        make("li", "", say("You get that case, a hint at the step that is wrong, and what your code printed."))),
      this.language?.signature && make("pre", "", this.language.signature),
      bytes ? make("p", "faint", say("The first check in this language downloads {0} MB.", megabytes(bytes))) : null,
    ];
  }

  private showProgress(text: string, part?: number): void {
    byId("status").textContent = text;
    if (part === undefined) byId("progress").removeAttribute("value");
    else byId<HTMLProgressElement>("progress").value = part;
  }

  private showStage(stage: Stage, done: number, total: number): void {
    if (stage === Stage.RunningCases) this.showProgress(say("Running case {0} of {1}", done + 1, total), done / total);
    else this.showProgress(stage === Stage.Shrinking ? say("Making the failing case smaller") : say("Looking for the cause"));
  }

  private watcher(signal: AbortSignal): Watcher {
    const preparing = (): void => this.showProgress(this.support.runtime === "clang" ? say("Compiling") : say("Starting"));
    const downloading = (done: number, total: number): void =>
      (done < total ? this.showProgress(say("Downloading: {0} of {1} MB", megabytes(done), megabytes(total)), done / total) : preparing());
    return { signal, preparing, downloading };
  }

  private async check(): Promise<void> {
    const { runner: start } = this.support;
    const source = this.editor.text;
    if (this.running || !start) return;
    const { signal } = this.running = new AbortController();
    this.finding = undefined;
    this.editor.mark(null);
    this.show();
    try {
      const runner = await start(source, this.watcher(signal));
      const report = await judge(this.jogak, runner, (...progress) => this.showStage(...progress)).finally(() => runner.close());
      if (this.editor.text === source) this.editor.mark(report.line);
      this.finding = () => reportView(report, source, this.actions);
    } catch (error) {
      if (!signal.aborted) this.finding = () => this.withoutVerdict(error as Error);
    }
    this.running = undefined;
    this.show();
    // After the editor has scrolled to its mark.
    if (this.finding) setTimeout(() => byId("report").scrollIntoView({ block: "nearest" }), 50);
  }

  private withoutVerdict(error: Error): Content[] {
    if (!(error instanceof Lack || error instanceof TooSlow)) {
      return [
        make("h2", "", say("The check could not run")),
        make("p", "fault", say("This is not your solution's fault. A download may have failed. ({0})", error.message)),
        button(say("Try again"), () => this.check(), "primary"),
      ];
    }
    const why = error instanceof Lack ? say("It needs what a browser does not have: {0}.", say(error.message))
      : say("Every answer that it gave was right, but a large case took too long. A browser is slower than the contest's judge, so it may pass there.");
    return [
      make("h2", "", error instanceof Lack ? say("No verdict: this solution needs the jogak command") : say("No verdict: no wrong answer, but too slow for a browser")),
      make("p", "note", why),
      error instanceof TooSlow && make("p", "", say("It may help to turn each piece only once, before the loop over the holes, and to compare sizes first.")),
      make("p", "", say("On Linux or WSL, run “jogak check” on your file. Or try these cases.")),
      ...smallCasesOffer(this.actions),
    ];
  }
}
