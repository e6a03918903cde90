// The messages of crates/life-editor/src/page/protocol.rs.

type Point = [number, number];
type Tool = "draw" | "erase" | "select" | "pan" | "pick";
type Rgb = [number, number, number];

type Command =
  | { do: string }
  | { resize: Point }
  | { scroll: Point }
  | { zoom: { steps: number; at: Point } }
  | { press: { at: Point; tool: Tool | null } }
  | { hover: Point }
  | "release"
  | "leave"
  | { scrub: number }
  | { "go-to": string }
  | { "set-rule": string }
  | { "draw-with": string }
  | { paste: string }
  | { "open-builtin": string }
  | { "paste-builtin": string }
  | { answer: boolean };

type ToServer = "ready" | { open: string } | { save: string } | { search: string } | { command: Command };

type FromServer =
  | { type: "hello"; keys: [string, Binding[]][]; patterns: Builtin[]; maxBytes: number }
  | { type: "frame"; frame: Frame; status: Status; fileStem: string; swatches?: Swatch[] }
  | { type: "found"; names: string[] }
  | { type: "copied"; text: string }
  | { type: "report"; report: Findings }
  | { type: "download"; name: string }
  | { type: "replaced" };

interface Binding { shown: string; label: string; effects: [keys: string, action: string][] }
interface Builtin { name: string; behaviour: string; description: string; credit: string; cells: Point[]; states: number[]; swatches: Swatch[] }
interface Swatch { label: string; dark: [faint: Rgb, full: Rgb]; light: [faint: Rgb, full: Rgb] }
interface Findings { title: string; lines: string[]; table: [string, string, string][] }
interface Area { left: number; top: number; right: number; bottom: number }
interface Notice { id?: number; text: string; isError: boolean }
interface Plot { points: Point[]; peak: string }

interface Frame {
  columns: number;
  rows: number;
  size: number;
  hidden: Point;
  decade: Point;
  selection: Area | null;
  grid: Area | null;
  cursor: Area | null;
  reach: Area | null;
}

interface Status {
  name: string | null;
  generation: string;
  population: string;
  rule: string;
  speed: string;
  scale: string;
  running: boolean;
  accelerating: boolean;
  unsaved: boolean;
  blank: boolean;
  canUndo: boolean;
  canRedo: boolean;
  tool: Tool;
  effectiveTool: Tool;
  drawingState: number;
  options: { keepFitted: boolean; gridLines: boolean; plot: boolean; explain: boolean };
  timeline: { first: string; latest: string; place: number; edits: number[] };
  cursor: string | null;
  fate: string | null;
  selection: string | null;
  floating: boolean;
  busy: string | null;
  notice: Notice | null;
  question: Notice | null;
  plot: Plot | null;
}
