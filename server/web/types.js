// What the server sends; views.py is the original.

/**
 * @typedef {{face: number, entry: number, index: number}} Die
 * @typedef {{face: number, points: number, cleared: boolean, clearable: boolean}} Box
 * @typedef {{boxes: Box[], total: number, rollacka: boolean, provisional: boolean}} Turn
 * @typedef {{player: string, turns: Turn[], total: number, bonuses: number}} Card
 * @typedef {{track: number | null, face: number, sure: boolean, box: number[]}} Outline
 * @typedef {{choice: string, state: "off" | "starting" | "on" | "missing" | "ended", message: string}} Camera
 * @typedef {{game: Game | null, camera: Camera, problem: string | null}} State
 *
 * @typedef {object} Game
 * @property {number} id
 * @property {number} revision
 * @property {boolean} demo
 * @property {boolean} one_is_enough
 * @property {"numbers" | "throw" | "choose" | "finished"} phase
 * @property {string} headline
 * @property {string} instruction
 * @property {number} round
 * @property {number[]} dice_per_round
 * @property {number} seat
 * @property {number} dice_in_play
 * @property {Die[]} numbers
 * @property {Die[]} aside
 * @property {Die[]} roll
 * @property {number[]} loose
 * @property {Card[]} cards
 * @property {boolean} finished
 * @property {string[]} winners
 * @property {{id: number, text: string, options: string[]} | null} question
 * @property {boolean} can_undo
 */

export {};
