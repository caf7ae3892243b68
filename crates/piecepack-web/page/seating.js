// What the server allows of a seat.

/** The most characters in a name. */
export const NAME_LENGTH = 40;

/** The level of a bot that takes over for someone who has left. */
export const STAND_IN = "normal";
