// Paints one moment of the four steps. Lengths are in cells; the board is side 0, the table side 1.

import { boxed } from "../figure";
import type { Cell, Pair, Region, Solved } from "../jogak";

export const enum Step { Find, Normalise, Turn, Match }

export interface Spot {
  side: number;
  cell: Cell;
}

/** A region, with its outline drawn about the centre of its box. */
export interface Sprite {
  region: Region;
  side: number;
  corner: Cell;
  size: Cell;
  body: Path2D;
  edge: Path2D;
}

export interface Scene {
  sizes: Solved["sizes"];
  sprites: Pair<Sprite[]>;
  origins: Pair<Cell>;
  cellSize: number;
}

export interface Moment {
  /** A step, or a point between two. */
  time: number;
  /** The region that is pointed at, and its partner. */
  chosen: Sprite[];
  dimsOthers: boolean;
  cursor?: Spot;
}

export function spriteOf(region: Region, side: number): Sprite {
  const { corner, size, inside: cells } = boxed(region.cells);
  const own = new Set(cells.map(String));
  const [body, edge] = [new Path2D(), new Path2D()];
  for (const [row, column] of cells) {
    const [y, x] = [row - size[0] / 2, column - size[1] / 2];
    body.rect(x, y, 1, 1);
    for (const [down, right] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
      if (own.has(`${row + down},${column + right}`)) continue;
      edge.moveTo(x + Number(right > 0), y + Number(down > 0));
      edge.lineTo(x + Number(right >= 0), y + Number(down >= 0));
    }
  }
  return { region, side, corner, size, body, edge };
}

const between = (from: number, to: number, part: number): number => from + (to - from) * part;

function eased(part: number): number {
  const clamped = Math.min(Math.max(part, 0), 1);
  return clamped * clamped * (3 - 2 * clamped);
}

export class Painter {
  private readonly colours: Record<"ground" | "line" | "hole" | "ink" | "accent", string>;

  constructor(private readonly pen: CanvasRenderingContext2D, private readonly scene: Scene, private readonly moment: Moment) {
    const style = getComputedStyle(pen.canvas);
    const colour = (name: string): string => style.getPropertyValue(`--${name}`);
    this.colours = { ground: colour("ground"), line: colour("surface"), hole: colour("hollow"), ink: colour("ink"), accent: colour("accent") };
  }

  paint(): void {
    const { sprites: [holes, pieces] } = this.scene;
    this.pen.lineCap = "square";
    this.pen.textAlign = "center";
    this.pen.textBaseline = "middle";
    [0, 1].forEach((side) => this.paintGround(side));
    const moves = (sprite: Sprite): boolean =>
      (sprite.side === 1 && sprite.region.partner >= 0 && this.moment.time > Step.Normalise) || this.normalising(sprite) > 0;
    for (const sprite of [...holes, ...pieces].filter(moves)) this.paintTrace(sprite);
    for (const sprite of [...holes, ...pieces].filter((sprite) => !this.moment.chosen.includes(sprite))) this.paintSprite(sprite);
    for (const sprite of [...this.moment.chosen].sort((a, b) => a.side - b.side)) this.paintSprite(sprite);
    this.paintCursor();
  }

  private pixels(count: number): number {
    return count / this.scene.cellSize;
  }

  private normalising(sprite: Sprite): number {
    return this.moment.chosen.includes(sprite) ? eased(1 - Math.abs(this.moment.time - Step.Normalise)) : 0;
  }

  private centre({ side, corner, size }: Sprite, normalised = 0): Cell {
    return [0, 1].map((axis) => this.scene.origins[side][axis] + corner[axis] * (1 - normalised) + size[axis] / 2) as Cell;
  }

  private paintGround(side: number): void {
    const { pen } = this;
    const [[top, left], [rows, columns]] = [this.scene.origins[side], this.scene.sizes[side]];
    pen.fillStyle = this.colours.ground;
    pen.fillRect(left, top, columns, rows);
    pen.fillStyle = this.colours.line;
    const width = this.pixels(this.scene.cellSize < 10 ? 0.5 : 1);
    for (let row = 1; row < rows; row++) pen.fillRect(left, top + row - width / 2, columns, width);
    for (let column = 1; column < columns; column++) pen.fillRect(left + column - width / 2, top, width, rows);
  }

  /** Where a region lay before it moved. */
  private paintTrace(sprite: Sprite): void {
    const isChosen = this.moment.chosen.includes(sprite) && this.moment.dimsOthers;
    this.at(this.centre(sprite), 0, (pen) => {
      pen.globalAlpha = isChosen ? 0.7 : 0.3;
      pen.fillStyle = sprite.region.colour;
      pen.fill(sprite.body);
      pen.globalAlpha = isChosen ? 1 : 0.55;
      pen.setLineDash(isChosen || this.scene.cellSize < 16 ? [] : [this.pixels(3), this.pixels(5)]);
      this.outline(sprite, isChosen ? 2.5 : 1);
      this.label(sprite, 0, this.colours.ink);
    });
  }

  private paintSprite(sprite: Sprite): void {
    const { time, chosen, dimsOthers } = this.moment;
    const { region, side } = sprite;
    const hole = side === 1 ? this.scene.sprites[0][region.partner] : undefined;
    const angle = hole ? eased(time - Step.Normalise) * region.turns * Math.PI / 2 : 0;
    const from = this.centre(sprite, this.normalising(sprite));
    const to = hole ? this.centre(hole) : from;
    const slid = eased(time - Step.Turn);
    const isChosen = chosen.includes(sprite);
    const dimming = isChosen ? 0 : Math.max(dimsOthers ? 0.45 : 0, 0.7 * eased(1 - Math.abs(time - Step.Normalise)));
    if (side === 0 && region.partner >= 0 && slid === 1) return;

    this.at([between(from[0], to[0], slid), between(from[1], to[1], slid)], angle, (pen) => {
      pen.globalAlpha = 1 - dimming;
      pen.fillStyle = side === 0 ? this.colours.hole : region.colour;
      pen.fill(sprite.body);
      if (side === 0 && region.partner < 0) this.hatch(sprite, slid * (1 - dimming));
      this.outline(sprite, isChosen && dimsOthers ? 2.5 : this.scene.cellSize < 16 ? 0.8 : 1.5);
      this.label(sprite, angle, side === 0 ? this.colours.ink : region.isDark ? "#fff" : "#111");
    });
  }

  private hatch({ body, size, region }: Sprite, alpha: number): void {
    const { pen } = this;
    const reach = (size[0] + size[1]) / 2;
    pen.save();
    pen.clip(body);
    pen.beginPath();
    for (let x = -reach; x < reach; x += Math.max(0.25, this.pixels(5))) {
      pen.moveTo(x + size[0] / 2, -size[0] / 2);
      pen.lineTo(x - size[0] / 2, size[0] / 2);
    }
    Object.assign(pen, { globalAlpha: 0.6 * alpha, strokeStyle: region.colour, lineWidth: this.pixels(1.5) });
    pen.stroke();
    pen.restore();
  }

  private outline({ edge }: Sprite, width: number): void {
    Object.assign(this.pen, { strokeStyle: this.colours.ink, lineWidth: this.pixels(width) });
    this.pen.stroke(edge);
  }

  /** Upright, on the region's first cell. */
  private label({ region, corner, size }: Sprite, angle: number, colour: string): void {
    const { pen, scene: { cellSize } } = this;
    if (cellSize < 10) return;
    pen.translate(region.cells[0][1] - corner[1] + 0.5 - size[1] / 2, 0.5 - size[0] / 2);
    pen.rotate(-angle);
    pen.scale(1 / cellSize, 1 / cellSize);
    pen.fillStyle = colour;
    pen.font = `600 ${Math.round(Math.min(18, Math.max(8, cellSize / 2)))}px system-ui, sans-serif`;
    pen.fillText(region.label, 0, 0.5, cellSize - 1);
  }

  private paintCursor(): void {
    const { cursor } = this.moment;
    if (!cursor) return;
    const [top, left] = this.scene.origins[cursor.side];
    Object.assign(this.pen, { strokeStyle: this.colours.accent, lineWidth: this.pixels(3) });
    this.pen.strokeRect(left + cursor.cell[1], top + cursor.cell[0], 1, 1);
  }

  private at([row, column]: Cell, angle: number, paint: (pen: CanvasRenderingContext2D) => void): void {
    this.pen.save();
    this.pen.translate(column, row);
    this.pen.rotate(angle);
    paint(this.pen);
    this.pen.restore();
  }
}
