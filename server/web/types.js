// What the server sends; views.py is the original. Each game's view describes its own board.

/**
 * @typedef {{track: number, face: number}} Die
 * @typedef {{track: number | null, face: number, sure: boolean, box: number[]}} Outline
 * @typedef {{left: number, top: number, right: number, bottom: number}} Zone
 * @typedef {{label: string, face: number | null}} Choice
 * @typedef {{revision: number, source: "camera" | "person", text: string}} Changed
 *
 * @typedef {object} State
 * @property {Game | null} game
 * @property {Camera} camera
 * @property {boolean} capturing
 * @property {string[]} advice
 * @property {string | null} problem
 *
 * @typedef {object} Camera
 * @property {string} choice
 * @property {"off" | "starting" | "on" | "missing" | "ended"} state
 * @property {string} message
 *
 * @typedef {object} Question
 * @property {string} id
 * @property {string} text
 * @property {Choice[]} choices
 * @property {boolean} has_picture
 * @property {{centre_xy: number[], size: number} | null} die
 *
 * @typedef {object} Setup
 * @property {string} game
 * @property {string[]} players
 * @property {boolean} demo
 * @property {boolean} [one_is_enough]
 * @property {string} [aside]
 * @property {number | null} [deck_seed]
 *
 * @typedef {object} Board
 * @property {string} stage
 * @property {string} headline
 * @property {string} instruction
 * @property {string | null} throw
 * @property {number} dice_to_throw
 * @property {Record<number, string>} marks
 * @property {number[]} printed
 */

/**
 * @template [Own=any]
 * @typedef {object} Game
 * @property {number} id
 * @property {number} revision
 * @property {Setup} setup
 * @property {Board & Own} board
 * @property {number} seat
 * @property {Record<string, number>} totals
 * @property {boolean} finished
 * @property {string[]} winners
 * @property {Record<string, Zone>} zones
 * @property {Record<number, {face: number, sure: boolean}>} seen
 * @property {number[]} loose
 * @property {Question[]} questions
 * @property {string[]} calls
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {Changed | null} undoes
 * @property {Changed | null} reverted
 */

/**
 * How the turn panel is being used.
 * @typedef {object} Hand
 * @property {boolean} byHand
 * @property {number[]} chosen faces picked from the throw
 * @property {(roll: Die[], purpose: string) => Node[]} thrown the throw, to pick from or correct
 *
 * A game's part of the New game form.
 * @typedef {object} SetUp
 * @property {string} intro
 * @property {number} mostPlayers
 * @property {boolean} [birthdays]
 * @property {(last: Partial<Setup>) => Node[]} options each control's name is sent with its value
 *
 * What a game draws.
 * @typedef {object} View
 * @property {SetUp} setUp
 * @property {(game: Game) => boolean} [coached] whether there is a hint to be had now
 * @property {(game: Game, hand: Hand) => Node[]} dice
 * @property {(game: Game, hand: Hand) => Node[]} actions name a button "use-chosen" if it
 *   plays exactly the chosen dice; Enter presses it when it is the only one
 * @property {(game: Game) => Node[]} scores
 * @property {(game: Game) => Node[]} [results] the scores, if those hold things to play with
 * @property {(game: Game) => Node[]} [besidePrompt]
 * @property {(game: Game, zone: string) => Node[]} [inZone]
 */

export {};
