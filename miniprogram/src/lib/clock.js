// Times here are readings of the group's clock, such as 2026-10-17T18:30, whatever the phone's zone.
const MINUTE = 60 * 1000;
const CHINA_AHEAD_OF_UTC = 8 * 60 * MINUTE;

/** The time now in China, which is the server's default zone. */
const now = () => new Date(Date.now() + CHINA_AHEAD_OF_UTC).toISOString().slice(0, 16);

/** @type {(time: string, minutes: number) => string} */
const later = (time, minutes) =>
  new Date(Date.parse(`${time.slice(0, 16).replace(" ", "T")}:00Z`) + minutes * MINUTE).toISOString().slice(0, 16);

/** @param {string} time */
const dayAndTime = (time) => `${time.slice(5, 10)} ${time.slice(11, 16)}`;

/** @type {(span: {start: string, end: string}) => string} */
const hours = ({ start, end }) => `${start.slice(11, 16)}–${end.slice(11, 16)}`;

module.exports = { now, later, dayAndTime, hours };
