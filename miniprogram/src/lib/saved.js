// What this phone keeps. It is filed under the server's address, so that no token goes to another server.
const { baseUrl } = require("./server");

/**
 * @typedef {object} Seat A part in a group.
 * @property {string} id
 * @property {string} token The organiser's or a member's own, which is never shared.
 * @property {string} invite
 * @property {string} title
 * @property {string} times
 * @property {string} expires
 *
 * @typedef {object} Saved
 * @property {string} login
 * @property {string} accountMemory The token of the memory that follows the WeChat account.
 * @property {string} phoneMemory The token of one that does not.
 * @property {string} name
 * @property {string} places The id of a set; empty for the server's default.
 * @property {Seat[]} seats The latest first.
 */

const key = () => `fairtable/1 ${baseUrl()}`;

/** @returns {Saved} */
const read = () => ({
  login: "",
  accountMemory: "",
  phoneMemory: "",
  name: "",
  places: "",
  seats: [],
  .../** @type {Partial<Saved>} */ (wx.getStorageSync(key())),
});

/** @param {Partial<Saved>} changes */
const write = (changes) => wx.setStorageSync(key(), { ...read(), ...changes });

const memory = () => read().accountMemory || read().phoneMemory;

const dropMemory = () => write(read().accountMemory ? { accountMemory: "" } : { phoneMemory: "" });

const seats = () => read().seats.filter((s) => Date.parse(s.expires) > Date.now());

/** @param {string} id */
const seat = (id) => read().seats.find((s) => s.id === id);

/** @type {(board: Board, tokens: Pick<Seat, "token" | "invite">) => void} */
function keepSeat({ id, title, times, expires }, { token, invite }) {
  write({ seats: [{ id, token, invite, title, times, expires }, ...seats().filter((s) => s.id !== id)] });
}

/** @param {string} id */
const dropSeat = (id) => write({ seats: seats().filter((s) => s.id !== id) });

module.exports = { read, write, memory, dropMemory, seats, seat, keepSeat, dropSeat };
