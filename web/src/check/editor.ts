import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";

const markAt = StateEffect.define<number | null>();

const faultMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const effect = effects.find((effect) => effect.is(markAt));
    if (!effect) return marks.map(changes);
    return Decoration.set(effect.value === null ? [] : Decoration.line({ class: "at-fault" }).range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly grammar = new Compartment();
  private readonly view: EditorView;

  constructor(parent: HTMLElement, doc: string, events: { change(): void; run(): void }) {
    this.view = new EditorView({
      parent,
      doc,
      extensions: [
        basicSetup,
        faultMark,
        placeholder("solution(game_board, table)"),
        indentUnit.of("    "),
        syntaxHighlighting(classHighlighter),
        this.grammar.of([]),
        EditorView.contentAttributes.of({ "aria-labelledby": "editor-title" }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && events.change()),
        Prec.high(keymap.of([{ key: "Mod-Enter", run: () => (events.run(), true) }])),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert }, effects: markAt.of(null) });
  }

  setGrammar(grammar: Extension): void {
    this.view.dispatch({ effects: this.grammar.reconfigure(grammar) });
  }

  mark(line: number | null): void {
    const { doc } = this.view.state;
    const start = line && line <= doc.lines ? doc.line(line).from : null;
    const scroll = start === null ? [] : [EditorView.scrollIntoView(start, { y: "center" })];
    this.view.dispatch({ effects: [markAt.of(start), ...scroll] });
  }
}
