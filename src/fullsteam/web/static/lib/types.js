// What the server sends. Do not edit: scripts/browser_types.py writes this from its Structs.

/** @typedef {{ step: number, turn: number, headline: string, weight: "decisive" | "fruitless" | "notable" | "routine", chief: number, events: Entry[] }} Action */
/** @typedef {string | number | Leg[]} Answer */
/** @typedef {{ addresses: Record<string, string>, hours: number | null, undelivered: string[] }} Arrangements */
/** @typedef {{ unit: string, name: string, side: string, seat: string, kind: string, tracks: Track[], badges: string[], lines: [string, string][], gone: string | null, chassis: "" | "airship" | "boat" | "flyer" | "ironclad" | "litter" | "wagon", parts: Part[] }} Card */
/** @typedef {{ turn: number, chances: Record<string, number> }} Chances */
/** @typedef {{ type: "choice", options: Option[], count: number, open: boolean }} Choice */
/** @typedef {{ ruleset: string, title: string, briefing: string, revision: number, coin: string, purse: number, party: Card[], tokens: Token[], art: Record<string, string>, offers: Ware[], dealings: Item[], episodes: Episode[], playing: string, seats: number, alone: boolean, miniatures: boolean, coming: Coming | null, ending: string, undo: string, victories: [string, number][], trouble: string }} Chronicle */
/** @typedef {{ title: string, story: string, prize: number, surprise: boolean, by_hand: boolean }} Coming */
/** @typedef {{ label: string, path: string, value: string, choices: [string, string][], boxes: boolean, measure: string, part: string, hint: string }} Correction */
/** @typedef {{ rule: string, caption: string, tokens: Token[], shapes: Shape[] }} Diagram */
/** @typedef {{ type: "dial", options: Option[], count: number, open: boolean, layout: [number, number][] }} Dial */
/** @typedef {{ unit: string, text: string }} Due */
/** @typedef {{ turn: number, text: string, rule?: string, origin?: "house" | "ruling" | "source" | "user" | null, changed?: boolean, unit?: string | null, target?: string | null, counts?: "" | "loss" | "shot", rolls?: Rolled[], seen_by?: string[] | null, kind?: "" | "attacked" | "edited" | "fault" | "hurt" | "lost" | "mended" | "moved" | "noted" | "rolled" | "scored" | "spotted" | "turn-ended", action?: number, by?: string | null, figures?: Record<string, boolean | number>, headline?: string, feat?: string }} Entry */
/** @typedef {{ title: string, story: string, save: string, verdict: string, reason: string, highlights: string[], spoils: Item[], fallen: string[], dealings: Item[], warning: string }} Episode */
/** @typedef {{ yard: string, coin: string, fields: Field[], problems: string[], budget: number | null, bill: Item[], load: Point | null, scene: Scene | null, art: Record<string, string>, own: OwnType | null }} Estimate */
/** @typedef {{ name: string, about: string, form: string, choices: string[], many: boolean, required: boolean, default: any, switch: boolean, titles: Record<string, string>, fields: Field[], takes_units: boolean, fold: string, only: string[], place: boolean, example: string }} Field */
/** @typedef {{ title: string, origin: "house" | "ruling" | "source" | "user", changed: boolean, header: string[], rows: string[][] }} Figures */
/** @typedef {{ answer: string | number | Leg[] | null, note: string, warning: string, ghost: [number, number, number] | null, shapes: Shape[], odds: [string, number][] | null, risks: [string, number][], failure: string, chance: number | null, lasting: boolean }} Foreseen */
/** @typedef {{ placement: Field[], switches: Switch[], procedures: Procedure[] }} Forms */
/** @typedef {{ ruleset: string, rules: string, title: string, briefing: string, orders: string, turns: number, sides: Livery[], seats: Seat[], picture: Size | null, art: Record<string, string>, miniatures: boolean, stays_open: boolean | null, master_dice: boolean, bots: string[], hints: boolean, seat: string, master: boolean, remarks: Remark[], standing: Record<string, string>, house_rules: string[] }} Game */
/** @typedef {{ key: string, entries: Record<string, string> | null }} Group */
/** @typedef {{ seed: number | null, aim: string, steps: Step[], advice: string[], tips: Record<string, string>, tips_with_miniatures: Record<string, string> }} Guide */
/** @typedef {{ answer: Answer, label: string, reason: string, rest: Record<string, Answer> }} Hint */
/** @typedef {{ keep: number, actions: Action[] }} Instalment */
/** @typedef {{ seat: string, text: string }} Intention */
/** @typedef {{ links: string[], codes: string[][] }} Invitation */
/** @typedef {{ label: string, amount: number, wages: boolean }} Item */
/** @typedef {{ length: number, turn: number, climb: number }} Leg */
/** @typedef {{ title: string, text: string, prompt: string, turn: number, after: string, pick: string }} Lesson */
/** @typedef {{ game: string, key: string }} Link */
/** @typedef {{ id: string, name: string, colour: string, sign: string }} Livery */
/** @typedef {{ seat: string, sides: number, rolls: number, average: number, low: number, high: number }} Luck */
/** @typedef {{ scenario: string, roster: string, bots: Record<string, string | null>, dice: string[], house_rules: (Upload | string)[], settings: string[], seed: number | null, friends: Record<string, string>, miniatures: boolean }} NewGame */
/** @typedef {{ type: "number", least: number, most: number, step: number, unit: string }} NumberInput */
/** @typedef {{ name: string, group: string, title: string, results: string[] }} Occasion */
/** @typedef {{ value: string, label: string, target: string | null, part: string, group: string }} Option */
/** @typedef {{ winners: string[], scores: Record<string, number>, reason: string, lost: boolean }} Outcome */
/** @typedef {{ game: string, seat: string, title: string, progress: string, modified: number, awaited: boolean, until: number | null, sequel: Link | null }} OwnGame */
/** @typedef {{ section: string, fields: Field[], values: Record<string, any> }} OwnType */
/** @typedef {{ path: string[], fields: Field[], rows: Record<string, any> | null, is_stock: boolean }} Page */
/** @typedef {{ slug: string, title: string, origin: "house" | "ruling" | "source" | "user", changed: boolean, text: string, switches: string[], words: string[] }} Paragraph */
/** @typedef {{ key: string, label: string, art: "bilge" | "body" | "bomb" | "driver" | "enemy" | "engine" | "fighter" | "gasbag" | "gun" | "gunner" | "hand" | "mast" | "paddle" | "puller" | "wheel" | "wing", count?: number, out?: number, track?: Track | null, note?: string, level?: number, trouble?: boolean, timer?: number, asked?: string, jobs?: Option[] }} Part */
/** @typedef {[number, number]} Point */
/** @typedef {{ name: string, summary: string, example: Record<string, string>, keys: Field[] }} Procedure */
/** @typedef {{ id: string, kind: string, seat: string, unit: string, title: string, input: Choice | Dial | NumberInput | Route, default: Answer, routine: boolean }} Prompt */
/** @typedef {{ title: string, problems: string[], meanings: Record<string, string>, changes: [string, string, string][], groups: Group[], page: Page, vocabulary: Vocabulary, procedures: Procedure[] }} Proof */
/** @typedef {{ type: "question", key: string, seat: string, title: string, options: Record<string, string>, default: string, story: Entry[], rule: string }} Question */
/** @typedef {{ step: number, turn: number, text: string }} Remark */
/** @typedef {{ turns: Chances[], result: Record<string, number> | null, turning_points: TurningPoint[], games: number }} Review */
/** @typedef {{ type: "roll", key: string, seat: string, title: string, dice: string, count: number, sides: number, story: Entry[], typed: number[], wanted: string, calls: Record<string, number[]>, shares: Share[] }} Roll */
/** @typedef {{ text: string, sides: number, faces: number[], seats: string[], rule: string }} Rolled */
/** @typedef {{ type: "route", least: number, most: number, rise: number }} Route */
/** @typedef {{ ruleset: string, title: string, credit: string, origins: Record<string, string>, chapters: Section[], charts: Figures[], switches: Switch[], diagrams: Diagram[] }} Rulebook */
/** @typedef {{ seat: string, text: string, turn: number, time: number, side?: string, at?: Point | null }} Said */
/** @typedef {{ width: number, height: number, measure: string, backdrop: "land" | "sea" | "sky", phase: string, scores: Record<string, number>, shapes: Shape[], tokens: Token[], cards: Card[], due: Due[], characters: Card[], turn: number, marks: Record<string, string> }} Scene */
/** @typedef {{ id: string, side: string, bot: string | null, dice: boolean, friend: string | null, outsider: boolean }} Seat */
/** @typedef {{ title: string, rules: Paragraph[] }} Section */
/** @typedef {{ points: Point[], style: "building" | "cliff" | "forest" | "hill" | "open" | "road" | "rock" | "sand" | "scrub" | "swamp" | "water" | "arc" | "danger" | "goal" | "path" | "reach", label: string, closed: boolean, look: string }} Shape */
/** @typedef {{ key: string, seat: string, count: number }} Share */
/** @typedef {{ corrections: Correction[], conditions: Record<string, string>, held: string[], note: string }} Sheet */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ turn: number, step: number, scores: Record<string, number> }} Standing */
/** @typedef {{ step: number, moment: number, retrace: WaysBack | null, unsealed: string, paused: boolean, waiting: Record<string, number>, sealed: Record<string, Answer>, intentions: Intention[], need: Roll | Question | null, thrown: string[], busy: boolean, outcome: Outcome | null, online: string[], claimed: string[], reserves: Record<string, string>, trouble: string, deadlines: Record<string, number> }} Status */
/** @typedef {{ title: string, text: string }} Step */
/** @typedef {{ key: string, now: string, values: string[] }} Suggestion */
/** @typedef {{ ruleset: string, size: "large" | "medium" | "small", difficulty: "easy" | "even" | "hard" }} Surprise */
/** @typedef {{ name: string, question: string, value: string, choices: string[], changed: boolean }} Switch */
/** @typedef {{ keep: number, lines: Said[] }} Talk */
/** @typedef {{ guide: Guide, lessons: Lesson[], goals: string[] }} Teaching */
/** @typedef {{ unit: string, name: string, side: string, art: string, x: number, y: number, heading: number, width: number, length: number, height: number, tracks: Track[], badges: string[], arcs: Shape[], trail: Point[], medium: "air" | "ground" | "water", smoking: boolean, down: boolean, flag: string }} Token */
/** @typedef {{ label: string, lost: number, total: number }} Track */
/** @typedef {{ turn: number, side: string, before: number, after: number, headlines: string[] }} TurningPoint */
/** @typedef {{ name: string, data: string }} Upload */
/** @typedef {{ trigger: Field[], condition: Field[], occasions: Occasion[], orders: Record<string, string>, figures: Record<string, string>, types: Record<string, string>, weapons: Record<string, string>, wounds_mean: string }} Vocabulary */
/** @typedef {{ number: number, unit: number | null, name: string, label: string, price: number }} Ware */
/** @typedef {{ undo: string, turn: number, redo: string }} WaysBack */

export {};
