// What the server allows of a seat.

/** The most characters in a name. */
export const NAME_LENGTH = 24;

/** Seconds for which a seat must have kept a table with no clock waiting, before another may hand it over. */
export const ABSENCE = 30;

/** The level of a bot that takes over for someone who has left. */
export const STAND_IN = "normal";
