// The words under the stage, and the census.

import { type Content, make } from "../dom";
import { shapeFigure } from "../figure";
import type { Cell, Solved } from "../jogak";
import { say, sentence } from "../words/say";
import { type Sprite, Step } from "./painter";

const MOST_CELLS_LISTED = 8;

export function stepCaption(step: Step, { counts, filled }: Solved): string {
  switch (step) {
    case Step.Find:
      return say("Cells that share a side form one region. Holes: {0}. Pieces: {1}.", ...counts);
    case Step.Normalise:
      return say("Slide each region to the top left, by subtracting its least row and column. Now only its shape is left.");
    case Step.Turn:
      return say("Try each piece in four quarter turns, and normalise it after each. A piece is never flipped.");
    case Step.Match:
      return say("Each hole takes one piece of exactly its shape. Any that stay open are striped. Cells filled: {0}.", filled);
  }
}

function listed(cells: Cell[], [top, left]: Cell): string {
  const shown = cells.slice(0, MOST_CELLS_LISTED).map(([row, column]) => `(${row - top},${column - left})`);
  return shown.join(" ") + (cells.length > shown.length ? " …" : "");
}

function nameOf({ side, region }: Sprite): string {
  return side === 0 ? say("Hole {0}", region.label) : say("Piece {0}", region.label);
}

export function regionCaption(step: Step, sprite: Sprite): Content[] {
  const { cells, partner, turns, reason } = sprite.region;
  const name = make("strong", "", nameOf(sprite));
  if (step === Step.Normalise) return [name, make("code", "", `${listed(cells, [0, 0])} → ${listed(cells, sprite.corner)}`)];
  const fate = reason ? `${say("It stays open.")} ${sentence(reason)}`
    : partner < 0 ? say("No hole is left for it.")
    : turns === 0 ? say("The piece fits as it lies. Cells: {0}.", cells.length)
    : say("The piece fits when turned {0}° clockwise. Cells: {1}.", 90 * turns, cells.length);
  return [name, step === Step.Find && make("code", "", listed(cells, [0, 0])), make("span", "", fate)];
}

export function censusCards({ census, shapes }: Solved): Content[] {
  const cards = census.map(({ holes, pieces, size, cells }) => make("li", holes > 0 && pieces > 0 ? "matched" : "",
    make("div", "shape", cells.length > 0 ? shapeFigure(cells) : say("{0} cells", size)),
    make("span", "", say("holes: {0}", holes)),
    make("span", "", say("pieces: {0}", pieces))));
  return [...cards, shapes > census.length && make("li", "more", say("and {0} more", shapes - census.length))];
}
