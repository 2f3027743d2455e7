// The canvas: its layout, its motion, and what pointers and keys do on it.

import type { Cell, Pair, Region, Solved } from "../jogak";
import { inEachTongue, say } from "../words/say";
import { Painter, type Scene, type Spot, type Sprite, spriteOf, Step } from "./painter";

const SECONDS_IN_A_STEP = 0.9;
const TITLE_HEIGHT = 26;
const MARGIN = 3;
const ARROWS: Record<string, Cell> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export interface StageEvents {
  /** Each cell of a stroke takes the value that its first cell has turned into. */
  draw(spots: Spot[], startsStroke: boolean): void;
  point(): void;
}

export class Stage {
  isDrawing = false;
  step = Step.Match;
  private time: number = Step.Match;
  private scene?: Scene;
  private pointed?: Spot;
  private stroke?: Spot;
  private usesKeys = false;
  private frame = 0;

  constructor(private readonly canvas: HTMLCanvasElement, private readonly events: StageEvents) {
    new ResizeObserver(() => this.layOut()).observe(canvas.parentElement as Element);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.paint();
    inEachTongue(() => this.paint());
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = canvas.onpointercancel = () => (this.stroke = undefined);
    canvas.onpointerleave = (event) => event.pointerType === "mouse" && this.point(undefined);
    canvas.onkeydown = (event) => this.type(event);
    canvas.onblur = () => this.usesKeys && this.point(undefined);
  }

  show(sizes: Solved["sizes"], regions: Pair<Region[]>): void {
    const sprites = regions.map((list, side) => list.map((region) => spriteOf(region, side))) as Pair<Sprite[]>;
    this.scene = { sizes, sprites, origins: [[0, 0], [0, 0]], cellSize: 1 };
    this.layOut();
  }

  goTo(step: Step): void {
    this.step = step;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.time = step;
    const speed = Math.max(1, Math.abs(step - this.time)) / SECONDS_IN_A_STEP / 1000;
    let last = performance.now();
    const advance = (): void => {
      const reach = speed * (performance.now() - last);
      last = performance.now();
      this.time = Math.min(Math.max(step, this.time - reach), this.time + reach);
      this.paint();
      if (this.time !== step) this.frame = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.frame);
    advance();
  }

  pointedSprite(): Sprite | undefined {
    const [row, column] = this.pointed?.cell ?? [];
    return this.scene?.sprites[this.pointed?.side ?? 0].find(({ region }) => region.cells.some((cell) => cell[0] === row && cell[1] === column));
  }

  /** What is pointed at, or else an example, and then its partner. */
  chosen(): Sprite[] {
    const [holes, pieces] = this.scene?.sprites ?? [[], []];
    const sprite = this.pointedSprite() ?? holes.find(({ region }) => region.turns > 0) ?? holes[0] ?? pieces[0];
    const partner = sprite && (sprite.side === 0 ? pieces : holes)[sprite.region.partner];
    return [sprite, partner].filter(Boolean);
  }

  /** Side by side, unless one under the other makes small cells much larger. */
  private layOut(): void {
    const { scene, canvas } = this;
    const room = (canvas.parentElement as Element).clientWidth - 2 * MARGIN;
    if (!scene || room <= 0) return;
    const [board, table] = scene.sizes;
    const gap = room < 500 ? 14 : 32;
    const tallest = Math.max(board[0], table[0]);
    const beside = (room - gap) / (board[1] + table[1]);
    const stacks = beside < 18 && room < 700;
    const size = scene.cellSize = Math.max(3, Math.min(52, 640 / tallest, stacks ? room / Math.max(board[1], table[1]) : beside));
    const [top, left] = [TITLE_HEIGHT / size, MARGIN / size];
    scene.origins = [[top, left], stacks ? [2.4 * top + board[0], left] : [top, left + board[1] + gap / size]];
    const [height, width] = [0, 1].map((axis) =>
      MARGIN + size * Math.max(...[0, 1].map((side) => scene.origins[side][axis] + scene.sizes[side][axis])));
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    canvas.style.width = `${width}px`;
    this.paint();
  }

  private paint(): void {
    const { scene, canvas } = this;
    if (!scene) return;
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: "13px system-ui, sans-serif", textAlign: "left", textBaseline: "bottom" });
    pen.fillStyle = getComputedStyle(canvas).color;
    [say("Board: 0 is a hole"), say("Table: 1 is a piece")].forEach((title, side) => {
      const [top, left] = scene.origins[side];
      pen.fillText(title, left * scene.cellSize, top * scene.cellSize - 6, Math.max(60, scene.sizes[side][1] * scene.cellSize));
    });
    pen.scale(scene.cellSize, scene.cellSize);
    const dimsOthers = !this.stroke && Boolean(this.pointedSprite());
    new Painter(pen, scene, { time: this.time, chosen: this.chosen(), dimsOthers, cursor: this.usesKeys ? this.pointed : undefined }).paint();
  }

  private spotAt({ offsetX, offsetY }: PointerEvent): Spot | undefined {
    const { scene } = this;
    return scene?.origins
      .map(([top, left], side): Spot => ({ side, cell: [Math.floor(offsetY / scene.cellSize - top), Math.floor(offsetX / scene.cellSize - left)] }))
      .find(({ side, cell }) => cell.every((place, axis) => place >= 0 && place < scene.sizes[side][axis]));
  }

  private point(spot: Spot | undefined): void {
    this.pointed = spot;
    this.paint();
    this.events.point();
  }

  private press(event: PointerEvent): void {
    const spot = this.spotAt(event);
    this.usesKeys = false;
    if (spot && this.isDrawing && event.button === 0) {
      this.canvas.setPointerCapture(event.pointerId);
      this.stroke = spot;
      this.events.draw([spot], true);
    }
    this.point(spot);
  }

  private move(event: PointerEvent): void {
    const spot = this.spotAt(event);
    const last = this.stroke;
    if (JSON.stringify(spot) === JSON.stringify(this.pointed)) return;
    this.usesKeys = false;
    if (last && spot?.side === last.side) {
      // A quick stroke passes cells between two events.
      const length = Math.max(1, ...spot.cell.map((place, axis) => Math.abs(place - last.cell[axis])));
      const along = (part: number): Cell => spot.cell.map((place, axis) => Math.round(place + (last.cell[axis] - place) * part)) as Cell;
      this.stroke = spot;
      this.events.draw(Array.from({ length }, (_, index) => ({ side: spot.side, cell: along(index / length) })), false);
    }
    this.point(spot);
  }

  /** The arrows go past the board's right edge on to the table. */
  private type(event: KeyboardEvent): void {
    const toggles = event.key === " " || event.key === "Enter";
    const arrow = ARROWS[event.key];
    if (!this.scene || !(toggles || arrow)) return;
    event.preventDefault();
    const { sizes } = this.scene;
    let { side, cell: [row, column] } = this.pointed ?? { side: 0, cell: [0, 0] };
    if (arrow && this.pointed) [row, column] = [row + arrow[0], column + arrow[1]];
    if (side === 0 && column >= sizes[0][1]) [side, column] = [1, 0];
    if (side === 1 && column < 0) [side, column] = [0, sizes[0][1] - 1];
    const spot = { side, cell: [row, column].map((place, axis) => Math.min(Math.max(place, 0), sizes[side][axis] - 1)) as Cell };
    this.usesKeys = true;
    if (toggles) this.events.draw([spot], true);
    this.point(spot);
  }
}
