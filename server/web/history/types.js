// What the server sends about stored games; server/history is the original.

/**
 * @typedef {{kind: string} & Record<string, any>} Move
 * @typedef {{action: string, move?: Move | null, target?: number | null}} Change
 * @typedef {{text: string, by: string, written: string, undone: boolean}} Version
 * @typedef {{title: string, step: number, rule: string, sum: string}} Reason
 * @typedef {{entry: number, has_replay: boolean, dice: SeenDie[], tracks: number[]}} Shot
 *
 * @typedef {object} SeenDie
 * @property {number} track
 * @property {number} face
 * @property {boolean} sure
 * @property {number[]} probabilities
 * @property {number[]} centre_xy
 * @property {number} size
 *
 * @typedef {object} Moment
 * @property {number} id
 * @property {string} text
 * @property {Move} move
 * @property {boolean} stands
 * @property {string} misfit
 * @property {{label: string, change: Change}[]} mends
 * @property {boolean} too_late
 * @property {Record<string, number>} totals
 * @property {Record<string, Move>} blanks
 * @property {Version[]} versions
 * @property {Shot | null} shot
 *
 * @typedef {object} Timeline
 * @property {number} game
 * @property {number} revision
 * @property {string} title
 * @property {string} notice
 * @property {Moment[]} moments
 * @property {Record<string, Move>} blanks
 * @property {Record<string, Reason>} reasons
 * @property {Record<string, number>} stored_totals
 * @property {Record<string, number>} totals
 * @property {string[]} winners
 *
 * @typedef {object} PastGame
 * @property {number} id
 * @property {string} started
 * @property {string} title
 * @property {string} result
 * @property {Record<string, number>} totals
 * @property {boolean} finished
 * @property {boolean} damaged
 * @property {string} notice
 */

export {};
