//! People coming and going, and the bots that stand in for them.

use std::time::Duration;

use piecepack_bots::BotSpec;
use piecepack_core::{Seat, Set};
use piecepack_table::Occupant;

use super::Game;
use crate::log::Logs;
use crate::refusal::Refusal;
use crate::seating::{Name, Player, SeatRecord, StandIn};
use crate::token::TokenHash;

/// Who is at a table, in the order in which they are served.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Presence {
    Player,
    Spectator,
    Nobody,
}

impl Game {
    /// Someone who has left their seat to a bot or to the clock is only watching.
    pub(crate) fn presence(&self, seat: Option<Seat>) -> Presence {
        match seat.map(|seat| self.seating.seat(seat)).is_some_and(plays) {
            true => Presence::Player,
            false => Presence::Spectator,
        }
    }

    /// The people for whom the game is paused. A bot decides for someone who did not agree to it
    /// only to keep another person playing. So with nobody playing, the game stops at their decision.
    pub(crate) fn paused_for(&self) -> Set<Seat> {
        let seats = &self.seating.seats;
        // Someone alone with bots has set their own clock. A leaver is known by their stand-ins.
        let people =
            seats.iter().filter(|it| it.token_sha256.is_some() || !it.stand_ins.is_empty());
        let is_deserted = people.count() > 1 && !seats.iter().any(|it| plays(it) && !it.awaited);
        let is_missed = |&seat: &Seat| is_deserted && was_replaced(self.seating.seat(seat));
        let missed: Set<Seat> = self.table.seats().iter().filter(is_missed).collect();
        let is_held_up = missed.iter().any(|seat| self.waiting_for().contains(seat));
        if is_held_up { missed } else { Set::default() }
    }

    /// The seat that asks, or `None` for a spectator. The table counts whoever it is as present.
    pub(crate) fn viewer(&mut self, token: Option<TokenHash>) -> Result<Option<Seat>, Refusal> {
        self.admit(token, false)
    }

    /// The seat that does something, and so is back if it had let the clock run out.
    pub(crate) fn actor(&mut self, token: Option<TokenHash>) -> Result<Seat, Refusal> {
        self.admit(token, true)?.ok_or_else(|| {
            Refusal::unauthorized("this needs a seat's token, as `Authorization: Bearer TOKEN`")
        })
    }

    fn admit(&mut self, token: Option<TokenHash>, acts: bool) -> Result<Option<Seat>, Refusal> {
        let seat = token.map(|token| self.seating.seat_of(token)).transpose()?;
        seat.into_iter().for_each(|seat| self.welcome(seat, acts));
        self.host.see(self.presence(seat));
        Ok(seat)
    }

    /// Notes that the seat's person has come. If they act, they are also back after a timeout.
    fn welcome(&mut self, seat: Seat, acts: bool) {
        let seat_record = self.seating.seat(seat);
        if (seat_record.awaited || (acts && seat_record.timed_out)) && !self.is_read_only() {
            self.stop_awaiting(seat);
            self.seating.seat_mut(seat).timed_out &= !acts;
            // A full disk must not keep anyone from looking, and the next change saves this too.
            let _ = self.store();
            self.has_news = true;
        }
    }

    /// Renames a seat or changes who plays it, at the request of the seat `by`.
    pub(crate) fn reseat(
        &mut self,
        (by, seat): (Seat, Seat),
        (name, player): (Option<Name>, Option<Player>),
        patience: Duration,
    ) -> Result<(), Refusal> {
        if by != seat {
            self.check_takeover(seat, name.is_some(), player.as_ref(), patience)?;
        }
        let seat_record = self.seating.seat_mut(seat);
        if let Some(player) = player {
            (seat_record.player, seat_record.rest, seat_record.agreed) = (player, None, by == seat);
        }
        if let Some(name) = name {
            seat_record.name = name;
            self.table.set_names(self.seating.names());
            self.logs = Logs::default();
        }
        self.store()
    }

    /// Gives the seat to a bot for good. The last person to leave takes the table's files away.
    pub(crate) fn leave(&mut self, seat: Seat) -> Result<(), Refusal> {
        let next = self.early(seat).map_or(self.table.step(), |early| early.step + 1);
        let seat_record = self.seating.seat_mut(seat);
        seat_record.note_chooser(next, Some(StandIn::Bot));
        (seat_record.player, seat_record.token_sha256, seat_record.rest) = (stand_in(), None, None);
        match self.seating.seats.iter().any(|seat| seat.token_sha256.is_some()) {
            true => self.store(),
            false => self.host.remove(),
        }
    }

    /// A rival may keep the table going, but may not choose a weak bot or take a seat in play.
    fn check_takeover(
        &self,
        seat: Seat,
        renames: bool,
        player: Option<&Player>,
        patience: Duration,
    ) -> Result<(), Refusal> {
        if renames || player != Some(&stand_in()) {
            return Err(Refusal::forbidden("another's seat can only be handed to `normal`"));
        }
        if self.bot(seat).is_some() {
            return Err(Refusal::conflict(format_args!("a bot has seat {seat} already")));
        }
        let (is_absent, when) = match self.seating.clock {
            _ if self.seating.seat(seat).awaited => {
                (false, "come and kept the table waiting".to_owned())
            }
            Some(_) => (self.seating.seat(seat).timed_out, "run out of time".to_owned()),
            None => (
                self.waiting_for().contains(seat) && self.waited() >= patience,
                format!("kept the table waiting for {} seconds", patience.as_secs()),
            ),
        };
        let too_soon = format_args!("seat {seat} can be handed over once it has {when}");
        if is_absent { Ok(()) } else { Err(Refusal::conflict(too_soon)) }
    }
}

fn plays(seat: &SeatRecord) -> bool {
    seat.player.0.bot().is_none() && !seat.timed_out
}

/// Whether the clock or a rival has taken the seat from a person who may still come back.
fn was_replaced(seat: &SeatRecord) -> bool {
    seat.token_sha256.is_some() && (seat.timed_out || (seat.player == stand_in() && !seat.agreed))
}

fn stand_in() -> Player {
    Player(Occupant::Bot(BotSpec::default()))
}
