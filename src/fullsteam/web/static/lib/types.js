// The shapes of what the server sends. This file is read by the type checker alone.

/**
 * @typedef {[number, number]} Point
 * @typedef {{ width: number, height: number }} Size
 * @typedef {{ length: number, turn: number, climb: number }} Leg
 * @typedef {string | number | Leg[]} Answer
 * @typedef {{ id: string, name: string, colour: string, sign: string }} Side
 * @typedef {{ id: string, side: string, bot?: string | null, dice?: boolean }} Seat
 * @typedef {{ points: Point[], style: string, label: string, closed: boolean }} Shape
 * @typedef {{ label: string, lost: number, total: number }} Track
 *
 * @typedef {{ unit: string, name: string, side: string, art: string, x: number, y: number,
 *   heading: number, width: number, length: number, height: number, tracks: Track[],
 *   badges: string[], trail: Point[] }} Token
 * @typedef {{ unit: string, name: string, side: string, seat: string, kind: string,
 *   tracks: Track[], badges: string[], lines: [string, string][], gone: string | null }} Card
 * @typedef {{ width: number, height: number, measure: string, backdrop: string, phase: string,
 *   turn: number, scores: Record<string, number>, shapes: Shape[], tokens: Token[], cards: Card[],
 *   due: { unit: string, text: string }[], marks: Record<string, string> }} Scene
 *
 * @typedef {{ value: string, label: string, target: string | null }} Option
 * @typedef {{ type: "choice", options: Option[], count: number, open: boolean }} ChoiceInput
 * @typedef {{ type: "dial", options: Option[], open: boolean, layout: Point[] }} DialInput
 * @typedef {{ type: "number", least: number, most: number, step: number, unit: string }} NumberInput
 * @typedef {{ type: "route", least: number, most: number, rise: number }} RouteInput
 * @typedef {{ id: string, kind: string, seat: string, unit: string, title: string, default: Answer,
 *   routine: boolean, input: ChoiceInput | DialInput | NumberInput | RouteInput }} Prompt
 * @typedef {{ answer: Answer | null, note: string, warning: string, shapes: Shape[],
 *   ghost: [number, number, number] | null, odds: [string, number][] | null }} Preview
 *
 * @typedef {{ text: string, sides: number, faces: number[] }} Rolled
 * @typedef {{ step?: number, turn: number, text: string, rule?: string, origin?: string | null,
 *   changed?: boolean, unit?: string | null, target?: string | null, kind?: string,
 *   rolls?: Rolled[] }} Line
 * @typedef {{ type: "roll", key: string, seat: string, title: string, dice: string, count: number,
 *   sides: number, typed: number[], story: Line[] }} Roll
 * @typedef {{ type: "question", key: string, seat: string, title: string,
 *   options: Record<string, string>, default: string, story: Line[] }} Question
 * @typedef {{ winners: string[], scores: Record<string, number>, reason: string, lost: boolean }} Outcome
 *
 * @typedef {{ ruleset: string, rules: string, title: string, briefing: string, orders: string,
 *   turns: number, sides: Side[], seats: Seat[], masterDice: boolean, bots: string[], seat: string,
 *   master: boolean, picture: Size | null, remarks: Line[] }} Game
 * @typedef {{ step: number, moment: number, canUndo: boolean, canRedo: boolean,
 *   retrace: { undo: string, turn: number, redo: string } | null, unsealed: string, paused: boolean,
 *   waiting: Record<string, number>, sealed: Record<string, Answer>, need: Roll | Question | null,
 *   busy: boolean, outcome: Outcome | null, online: string[], claimed: string[],
 *   trouble: string }} Status
 *
 * @typedef {{ name: string, about: string, form: string, choices: string[], many: boolean,
 *   required: boolean, default: any, titles: Record<string, string>, fields: Field[],
 *   takes_units: boolean }} Field
 * @typedef {{ name: string, question: string, value: string, choices: string[], changed: boolean }} Switch
 * @typedef {{ name: string, summary: string, example: Record<string, string>, keys: Field[] }} Procedure
 * @typedef {{ placement: Field[], switches: Switch[], procedures: Procedure[] }} Forms
 * @typedef {{ links: string[], codes: string[][] }} Invitation
 *
 * @typedef {{ slug: string, title: string, origin: string, changed: boolean, text: string,
 *   switches: string[] }} Paragraph
 * @typedef {{ title: string, credit: string, origins: Record<string, string>, switches: Switch[],
 *   chapters: { title: string, rules: Paragraph[] }[],
 *   charts: { title: string, origin: string, changed: boolean, header: string[], rows: string[][] }[]
 * }} Rulebook
 */

export {};
